epochs: 30
patience: null
lr: 0.003
lr_decay: cosine
encoder_lr: [1.0]
warm_up: 0
