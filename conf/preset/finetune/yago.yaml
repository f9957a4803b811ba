patience: 30
