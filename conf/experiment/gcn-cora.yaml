# @package _global_
# Supervised GCN. Kipf and Welling, ICLR 2017.
defaults:
  - override /data: cora
  - override /pretrain: none
  - override /transfer: post-finetune

encoder: {width: 16, depth: 2, last_width: 7, activation: relu, plain_last: true, dropout: 0.5}
transfer: {epochs: 200, patience: null, weight_decay: 0.0005, encoder_lr: [1.0], warm_up: 0, head: none}
