_target_: graphbench.objectives.graphmae.GraphMAE
rate: 0.5
swap: 0.05
gamma: 3.0
dropout: 0.2  # on the decoder's input, and half as much on its attention
lr_decay: cosine
patience: null
