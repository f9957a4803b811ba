mlp_layers: 2
double_norm: false
epsilon: 0.0
learn_epsilon: false
edge_attributes: null
