defaults:
  - /shared/budget@_here_
  - _self_

_target_: graphbench.tasks.graph.GraphClassification
# random, public (the data's own splits), group or time. auto follows data.splits, data.groups,
# data.label_time or the splits in the graphs' file, and is otherwise random.
split: auto
folds: 10        # a split by time tests on the latest 1 / folds of the graphs
validation: 0.1  # of each training fold; only fine-tuning holds it out
batch_size: 64   # graphs a step of fine-tuning
