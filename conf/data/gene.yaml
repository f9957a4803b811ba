# @package _global_
defaults:
  - override /preset: gene

data:
  _target_: graphbench.data.gene.Gene
  family: cancer  # or brain
  source: null    # null is the first network
  target: null    # null is all the others
