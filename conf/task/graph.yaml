defaults:
  - /shared/budget@_here_
  - _self_

_target_: graphbench.tasks.graph.GraphClassification
# random, public (the data's own splits), group, time or scaffold. auto follows data.splits,
# data.groups, data.label_time or the splits in the graphs' file. Otherwise it splits molecules by
# scaffold, and other graphs at random.
split: auto
folds: 10        # a split by time or scaffold tests on 1 / folds of the graphs
first_folds: null  # run only so many of the folds; null is all
validation: 0.1  # of each training fold, or by scaffold of all; only fine-tuning holds it out
test_set: true   # false is the GIN paper's protocol, in which the scored fold chooses the epoch
batch_size: 64   # graphs a step of fine-tuning
steps: null      # of an epoch of fine-tuning, each on a fresh random batch; null is one pass
