# @package _global_
# Wikipedia pages on squirrels, labelled by their traffic.
# The duplicate nodes are removed.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: sage
  - override /probe: converged
  - override /preset: standard

data:
  target: squirrel-filtered

published:
  credit: Rozemberczki et al., 2021; filtered and split by Platonov et al., ICLR 2023
  networks:
    squirrel-filtered:
      graph: heterophilous/squirrel_filtered.npz
      options: {directed: false}
  files:
    heterophilous/squirrel_filtered.npz:
      url: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/squirrel_filtered.npz
      sha256: f06370ffb3116c5de8b7a600005400b2293c025e0ce2f6916d8201a825505ac7
