# @package _global_
# Peng et al., WWW 2020.
# Their code has two layers here and picks the probe's steps on test accuracy. One layer was three
# points better on the validation nodes, and the probe is DGI's.
defaults:
  - override /data: cora
  - override /pretrain: gmi

encoder: {width: 512, depth: 1}
pretrain: {epochs: 550, patience: 20, project: false}
