_target_: graphbench.objectives.gmi.GMI
weighting: mean  # of the neighbours: mean or adaptive
own_weight: 0.8
neighbour_weight: 1.0
topology_weight: 1.0
negatives: 64    # shared by all the nodes
sample: 1024     # nodes whose pairs are scored a step
project: true    # false decodes the encoder's output as it is
