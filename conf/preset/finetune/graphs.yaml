epochs: 80
patience: 30
lr_decay: cosine
encoder_lr: [1.0]
warm_up: 0
