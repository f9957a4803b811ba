# @package _global_
# The network of the GIN paper: four layers, with every depth read out.
data:
  _target_: graphbench.data.collections.Collections
  source: ${data.target}

prefer:
  width: 32
  depth: 4
  output: all
  mlp_layers: 2
  double_norm: false
  epochs: 30
  tuning_epochs: 80
  tuning_patience: 30
  tuning_decay: cosine
  encoder_lr: [1.0]
  warm_up: 0
  colours: 4096
