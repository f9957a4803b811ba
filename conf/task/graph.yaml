defaults:
  - /shared/budget@_here_
  - _self_

_target_: graphbench.tasks.graph.GraphClassification
folds: 10
validation: 0.1  # of each training fold; only fine-tuning holds it out
batch_size: 64   # graphs a step of fine-tuning
