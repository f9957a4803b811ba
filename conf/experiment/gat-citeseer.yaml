# @package _global_
# Supervised GAT. Veličković et al., ICLR 2018.
defaults:
  - override /data: citeseer
  - override /encoder: gat
  - override /pretrain: none
  - override /transfer: post-finetune

encoder:
  width: 64
  heads: 8
  depth: 2
  last_width: 6
  last_heads: 1
  activation: elu
  plain_last: true
  dropout: 0.6
  attention_dropout: 0.6
transfer:
  epochs: 1000
  patience: 100
  lr: 0.005
  weight_decay: 0.0005
  encoder_lr: [1.0]
  warm_up: 0
  head: none
