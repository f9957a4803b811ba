# @package _global_
# Supervised GIN on a set of graphs that you choose with data=. Xu et al., ICLR 2019.
# Cosine decay stands in for halving the rate every 50 epochs.
defaults:
  - override /pretrain: none
  - override /transfer: post-finetune

encoder: {epsilon: 0.0, learn_epsilon: false}
transfer: {patience: null, head_dropout: 0.5}
