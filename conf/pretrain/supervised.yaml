# Learns the source's labels: data.source_labels, or those that came with it.
_target_: graphbench.objectives.supervised.Supervised
