defaults:
  - /shared/budget@_here_
  - _self_
  - optional /preset/by-transfer@_here_: ${transfer}/node
  - optional /preset/node@_here_: ${preset}

_target_: graphbench.tasks.node.NodeClassification
split: random  # or public, where the data has one
# Random splits a seed. null is 20, and fewer beyond 2,000 labelled nodes; fine-tuning takes 2.
splits: null
test: 0.2
validation: 0.2  # of the rest; only fine-tuning holds it out
stratify: false  # give each part its share of every class
balance: false  # train on equally many nodes of each class
