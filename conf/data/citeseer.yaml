# @package _global_
defaults:
  - cora
  - _self_

data:
  source: citeseer
  target: citeseer
