_target_: graphbench.tasks.probes.scikit.Neighbours
standardise: false
k: 10
