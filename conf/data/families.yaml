# @package _global_
# Thirty graphs, five from each of six families.
defaults:
  - override /task: graph

data:
  _target_: graphbench.data.ddgk_sets.DDGKSets
  source: ${data.target}
  target: families  # or typical-families
