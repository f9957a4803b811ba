# @package _global_
defaults:
  - override /features: attributes
  - override /task: equivalence

data:
  _target_: graphbench.data.ddgk_sets.DDGKSets
  source: barbell
  target: barbell
