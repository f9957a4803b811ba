_target_: graphbench.tasks.probes.scikit.Trees
standardise: false
trees: 100
leaf_size: 1
