# @package _global_
# The best frozen role embeddings that we know how to make, the same for every target.
defaults:
  - override /features: [any-attributes, profile, walks, flows]
  - override /encoder: gin
  - override /pretrain: structural
  - override /probe: ensemble

corpus: mixture
