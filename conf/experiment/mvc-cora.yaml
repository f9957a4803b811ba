# @package _global_
# Hassani and Khasahmadi, ICML 2020.
defaults:
  - override /data: cora
  - override /pretrain: mvc

encoder: {width: 512, depth: 1}
pretrain: {epochs: 3000, patience: 20}
probe: {steps: 300}
