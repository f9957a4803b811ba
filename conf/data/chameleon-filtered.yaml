# @package _global_
# Wikipedia pages on chameleons, labelled by their traffic.
# The duplicate nodes are removed.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: chameleon-filtered

published:
  credit: Rozemberczki et al., 2021; filtered and split by Platonov et al., ICLR 2023
  networks:
    chameleon-filtered:
      graph: heterophilous/chameleon_filtered.npz
      options: {directed: false}
  files:
    heterophilous/chameleon_filtered.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/chameleon_filtered.npz
      sha256: bf46f07e1fb5249280447e5fe3100f3e82fc4b93ad1e13ffcfdec924b6ac0bb5
