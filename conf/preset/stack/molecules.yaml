width: 64
depth: 3
output: layers
pooling: mean
