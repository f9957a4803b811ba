# @package _global_
# Thakoor et al., ICLR 2022, who release no settings for this set.
# These were chosen on Cora's validation nodes. The probe is theirs, with C chosen by
# cross-validation within the training nodes.
defaults:
  - override /data: citeseer
  - override /pretrain: bgrl
  - override /probe: logistic

encoder: {width: 256, depth: 2, norm: batch, plain_last: true, dropout: 0.3}
pretrain: {epochs: 300, lr: 0.0005, width: 256, drop_edges: [0.5, 0.5], drop_columns: [0.5, 0.5]}
probe: {unit_length: true, standardise: false, c: [0.001, 0.004, 0.016, 0.06, 0.25, 1, 4, 16, 64, 256, 1024]}
