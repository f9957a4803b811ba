# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph

data:
  target: nci1

# DDGK's cost grows with the number of graphs.
prefer: {pair_steps: 100}
