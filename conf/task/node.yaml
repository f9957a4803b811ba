defaults:
  - /shared/budget@_here_
  - _self_

_target_: graphbench.tasks.node.NodeClassification
split: ${oc.select:prefer.split,random}  # or public, where the data has one
# Random splits a seed. null is 20, and fewer beyond 2,000 labelled nodes; fine-tuning prefers 2.
splits: ${oc.select:prefer.splits,null}
test: 0.2
validation: 0.2  # of the rest; only fine-tuning holds it out
stratify: ${oc.select:prefer.stratify,false}  # give each part its share of every class
balance: ${oc.select:prefer.balance,false}  # train on equally many nodes of each class
