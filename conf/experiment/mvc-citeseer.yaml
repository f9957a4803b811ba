# @package _global_
# Hassani and Khasahmadi, ICML 2020, without their thresholding of the diffusion matrix.
defaults:
  - override /data: citeseer
  - override /pretrain: mvc

encoder: {width: 512, depth: 1}
pretrain: {epochs: 3000, patience: 20}
probe: {steps: 300, weight_decay: 0.01}
