# @package _global_
defaults:
  - override /features: attributes
  - override /encoder: gcn
  - override /preset: citation

data:
  _target_: graphbench.data.citation.Citation
  source: cora
  target: cora
