width: 128
depth: 1
norm: none
activation: prelu
