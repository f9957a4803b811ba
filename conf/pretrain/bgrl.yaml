_target_: graphbench.objectives.bgrl.BGRL
drop_edges: [0.4, 0.1]    # in each of the two views
drop_columns: [0.1, 0.2]
momentum: 0.99            # at the start
width: 128                # of the predictor
weight_decay: 0.00001
lr_decay: cosine
patience: null
