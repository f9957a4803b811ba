# @package _global_
# Veličković et al., ICLR 2019.
defaults:
  - override /data: cora
  - override /pretrain: dgi

encoder: {width: 512, depth: 1}
pretrain: {epochs: 10000, patience: 20}
