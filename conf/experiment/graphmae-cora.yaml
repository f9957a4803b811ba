# @package _global_
# Hou et al., KDD 2022.
defaults:
  - override /data: cora
  - override /encoder: gat
  - override /pretrain: graphmae

encoder: {width: 512, depth: 2, heads: 4, dropout: 0.2, attention_dropout: 0.1}
pretrain: {epochs: 1500, weight_decay: 0.0002, swap: 0.05, gamma: 3}
probe: {steps: 300, weight_decay: 0.0001}
