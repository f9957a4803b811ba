# @package _global_
# The web pages of a university department, labelled by kind.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: wisconsin

published:
  credit: Pei et al., ICLR 2020; the files are from Platonov et al., ICLR 2023
  networks:
    wisconsin:
      graph: heterophilous/wisconsin.npz
      options: {directed: false}
  files:
    heterophilous/wisconsin.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/wisconsin.npz
      sha256: 2543c89838cfc75f737f7c4664cc1d097f8268602c20b2d1bd4f21407df9c074
