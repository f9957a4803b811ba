# @package _global_
defaults:
  - override /features: attributes
  - override /encoder: gcn

data:
  _target_: graphbench.data.citation.Citation
  source: cora
  target: cora

prefer:
  split: public
  scaling: rows
  width: 512
  depth: 1
  norm: none
  activation: prelu
  lr: 0.001
  epochs: 300
