# @package _global_
# Wikipedia pages on chameleons, labelled by their traffic, with the links' direction.
# The duplicate nodes are removed.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: chameleon-filtered-directed

published:
  credit: Rozemberczki et al., 2021; filtered and split by Platonov et al., ICLR 2023
  networks:
    chameleon-filtered-directed:
      graph: heterophilous/chameleon_filtered_directed.npz
      options: {directed: true}
  files:
    heterophilous/chameleon_filtered_directed.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/chameleon_filtered_directed.npz
      sha256: 5a2d40701407188f1661d37a326484b49cc15251e0dedaa7bd380873dac80f21
