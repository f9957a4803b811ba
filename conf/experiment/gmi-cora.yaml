# @package _global_
# Peng et al., WWW 2020. Their code picks the probe's steps on test accuracy; these are fixed.
defaults:
  - override /data: cora
  - override /pretrain: gmi

encoder: {width: 512, depth: 2}
pretrain: {epochs: 550, patience: 20, project: false}
probe: {lr: 0.001, weight_decay: 0.00001, steps: 300}
