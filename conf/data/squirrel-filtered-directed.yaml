# @package _global_
# Wikipedia pages on squirrels, labelled by their traffic, with the links' direction.
# The duplicate nodes are removed.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: squirrel-filtered-directed

published:
  credit: Rozemberczki et al., 2021; filtered and split by Platonov et al., ICLR 2023
  networks:
    squirrel-filtered-directed:
      graph: heterophilous/squirrel_filtered_directed.npz
      options: {directed: true}
  files:
    heterophilous/squirrel_filtered_directed.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/squirrel_filtered_directed.npz
      sha256: 0526e53252f0b052124f7390829c32e923d432acaf64206191a1144a07b39620
