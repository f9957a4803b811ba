# @package _global_
# Wikipedia pages on squirrels, labelled by their traffic, with the links' direction.
# Its duplicate nodes flatter every method; squirrel-filtered-directed has none.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: squirrel-directed

published:
  credit: Rozemberczki et al., 2021; split by Pei et al., ICLR 2020; the files are from Platonov et al., ICLR 2023
  networks:
    squirrel-directed:
      graph: heterophilous/squirrel_directed.npz
      options: {directed: true}
  files:
    heterophilous/squirrel_directed.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/squirrel_directed.npz
      sha256: 3f0436486716cf77b651c372e54f6b4c2cc52262e7faeeab584a34b41bae2616
