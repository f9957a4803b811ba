# @package _global_
# The supervised set-up of ID-GNN at a quarter of its width. You et al., AAAI 2021.
# Choose data=, task=, encoder= and encoder.id_gnn= yourself.
defaults:
  - override /pretrain: none
  - override /transfer: post-finetune
  - override /probe: mlp

encoder: {width: 32, depth: 3, norm: batch, activation: relu, input_layer: true, output: last}
transfer: {lr_decay: cosine, patience: null, encoder_lr: [1.0], warm_up: 0}
