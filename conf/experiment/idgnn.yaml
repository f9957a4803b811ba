# @package _global_
# The supervised set-up of ID-GNN at a quarter of its width. You et al., AAAI 2021.
# Choose data=, task=, encoder= and encoder.id_gnn= yourself.
defaults:
  - override /pretrain: none
  - override /transfer: post-finetune

encoder:
  width: 32
  depth: 3
  norm: batch
  activation: relu
  input_layer: true
  output: last
  unit_length: true
  pooling: sum
  id_walks: 10
  pairing: concat
transfer: {lr: 0.01, weight_decay: 0.0005, lr_decay: cosine, patience: null, encoder_lr: [1.0], warm_up: 0}
