# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /task: graph

data:
  target: imdb-binary
