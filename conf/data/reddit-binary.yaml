# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /task: graph

data:
  target: reddit-binary

# DDGK's cost grows with the square of a graph's size.
prefer: {anchors: 8, anchor_nodes: 64, pair_steps: 40}
