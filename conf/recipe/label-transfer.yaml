# @package _global_
# The source's classes on the target, with no GNN. `predict` uses it for a labelled source.
defaults:
  - override /features: [any-attributes, flows, profile]
  - override /encoder: identity
  - override /pretrain: supervised
  - override /transfer: self-train
