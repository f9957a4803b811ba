width: 512
depth: 1
norm: none
activation: prelu
