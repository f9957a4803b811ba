_target_: graphbench.tasks.probes.knn.Neighbours
standardise: false
k: 10
