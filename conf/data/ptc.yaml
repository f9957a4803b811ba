# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /task: graph
  - override /preset: graphs

data:
  target: ptc
