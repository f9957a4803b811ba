defaults:
  - /shared/budget@_here_
  - _self_
  - optional /preset/by-transfer@_here_: ${transfer}/node
  - optional /preset/node@_here_: ${preset}

_target_: graphbench.tasks.node.NodeClassification
# random, public (the data's own splits), group or time. Your own graphs have auto, which follows
# data.splits, data.groups, data.label_time or the masks in their file, and is otherwise random.
split: random
# Random splits a seed. null is 20, and fewer beyond 2,000 labelled nodes; fine-tuning takes 2.
splits: null
test: 0.2
validation: 0.2  # of the rest; only fine-tuning holds it out
stratify: false  # give each part its share of every class
balance: false  # train on equally many nodes of each class
