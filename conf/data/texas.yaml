# @package _global_
# The web pages of a university department, labelled by kind. One class has a single page, which
# texas-4-classes leaves out of its splits.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: texas

published:
  credit: Pei et al., ICLR 2020; the files are from Platonov et al., ICLR 2023
  networks:
    texas:
      graph: heterophilous/texas.npz
      options: {directed: false}
    texas-4-classes:
      graph: heterophilous/texas_4_classes.npz
      options: {directed: false}
  files:
    heterophilous/texas.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/texas.npz
      sha256: b164b99e6c3d43e4ab07488ec59bd8c815f90cbc1bd4cf425ce587d2b534d844
    heterophilous/texas_4_classes.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/texas_4_classes.npz
      sha256: 2da438ba7f41fd82e0953e2c9f63ef18e5a58da51ae6369cb5f5010bdf0e67bd
