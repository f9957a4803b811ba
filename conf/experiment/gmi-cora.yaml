# @package _global_
# Peng et al., WWW 2020, with changes chosen on Cora's validation nodes. Their code has two layers on
# Cora, row-normalised inputs, no dropout, topology_weight 1, lr 0.001 and 550 epochs, and picks the
# probe's steps on test accuracy. The probe here is that of experiment=bgrl-cora.
defaults:
  - override /data: cora
  - override /pretrain: gmi
  - override /probe: unit-logistic

encoder: {width: 512, depth: 1, dropout: 0.5}
pretrain: {epochs: 200, lr: 0.0003, project: false, topology_weight: 5}
