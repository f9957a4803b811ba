# @package _global_
data:
  _target_: graphbench.data.gene.Gene
  family: cancer  # or brain
  source: null    # null is the first network
  target: null    # null is all the others

prefer:
  balance: true
