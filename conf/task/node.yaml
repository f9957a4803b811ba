_target_: graphbench.tasks.node.NodeClassification
split: ${oc.select:prefer.split,random}  # or public, where the data has one
splits: 20       # random splits a seed
test: 0.2
validation: 0.2  # of the rest; only fine-tuning holds it out
