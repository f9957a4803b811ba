# @package _global_
defaults:
  - override /features: names
  - override /encoder: gcn
  - override /task: relation
  - override /preset: yago

data:
  _target_: graphbench.data.knowledge.Knowledge
  triples: null  # your own file of head, relation, tail; null is YAGO3-37K
  relations: 24  # how many of the most frequent are kept
