_target_: graphbench.tasks.cluster.NodeClusters
clusters: null  # null is the number of classes
restarts: 10    # of k-means
