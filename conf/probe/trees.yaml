_target_: graphbench.tasks.probes.trees.Trees
standardise: false
trees: 100
leaf_size: 1
