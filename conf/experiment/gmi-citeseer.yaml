# @package _global_
# Peng et al., WWW 2020. Their code picks the probe's steps on test accuracy; this is DGI's probe.
defaults:
  - override /data: citeseer
  - override /pretrain: gmi

encoder: {width: 512, depth: 1}
pretrain: {epochs: 550, patience: 20, project: false}
