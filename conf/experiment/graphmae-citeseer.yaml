# @package _global_
# Hou et al., KDD 2022.
defaults:
  - override /data: citeseer
  - override /encoder: gat
  - override /pretrain: graphmae

encoder: {width: 512, depth: 2, heads: 2, dropout: 0.2, attention_dropout: 0.1}
pretrain: {epochs: 300, weight_decay: 0.00002, swap: 0.1, gamma: 1}
probe: {steps: 300, weight_decay: 0.01}
