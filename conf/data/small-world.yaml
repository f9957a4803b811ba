# @package _global_
defaults:
  - scale-free
  - _self_

data:
  target: small-world
