_target_: graphbench.objectives.graphmae.GraphMAE
rate: 0.5
swap: 0.05
gamma: 3.0
lr_decay: cosine
patience: null
