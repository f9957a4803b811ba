lr: 0.001
epochs: 300
