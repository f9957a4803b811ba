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
