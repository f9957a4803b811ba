# Node labels under GraphAny's protocol: a graph's first two splits, or else a stratified draw of
# 20 labels for each class in all. Only fine-tuning looks at validation labels.
defaults:
  - /shared/budget@_here_
  - _self_

_target_: graphbench.tasks.graphany.GraphAnySplits
split: auto  # or random, to draw even where the graph has splits
splits: 5    # draws a seed
test: 0.5
validation: 0.5
stratify: true
balance: false
