# @package _global_
defaults:
  - override /features: constant
  - override /task: node-clustering
  - override /preset: properties

data:
  _target_: graphbench.data.property_sets.PropertySets
  source: ${data.target}
  target: scale-free
  graphs: 256
  nodes: 64
  sparse: false  # true is like ID-GNN's own files: mean degree 4, and mean clustering up to 0.5
