# @package _global_
defaults:
  - /shared/collection
  - _self_
  - override /task: graph
  - override /preset: graphs

data:
  target: imdb-multi
