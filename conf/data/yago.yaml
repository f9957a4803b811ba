# @package _global_
defaults:
  - override /features: names
  - override /encoder: gcn
  - override /task: relation

data:
  _target_: graphbench.data.knowledge.Knowledge
  triples: null  # your own file of head, relation, tail; null is YAGO3-37K
  relations: 24  # how many of the most frequent are kept

prefer:
  width: 64
  norm: none
  plain_last: true
  max_batches: 1
  batch_size: 2048
  tuning_patience: 30
