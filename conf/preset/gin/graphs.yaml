mlp_layers: 2
double_norm: false
