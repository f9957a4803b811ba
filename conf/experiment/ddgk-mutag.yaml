# @package _global_
# The settings of DDGK's released code, which has the label losses off. Al-Rfou et al., WWW 2019.
defaults:
  - override /data: mutag
  - override /encoder: divergence
  - override /pretrain: ddgk
  - override /probe: svm

pretrain:
  balanced: false
  steps: 600
  node_weight: 0
  edge_weight: 0
  label_scale: nodes
