# @package _global_
# The best that we know, the same for every target: role embeddings from generated graphs, which
# for node labels are one view of the blend. Other tasks get them with a probe.
defaults:
  - override /features: [any-attributes, profile, walks, flows]
  - override /encoder: gin
  - override /pretrain: structural
  - override /probe: ensemble
  - override /transfer: blend

corpus: mixture
