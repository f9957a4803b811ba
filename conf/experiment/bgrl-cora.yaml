# @package _global_
# Thakoor et al., ICLR 2022, who release no settings for this set.
# These were chosen on Cora's validation nodes. The probe is theirs, with C chosen by
# cross-validation within the training nodes.
defaults:
  - override /data: cora
  - override /pretrain: bgrl
  - override /probe: unit-logistic

encoder: {width: 256, depth: 2, norm: batch, plain_last: true, dropout: 0.3}
pretrain: {epochs: 300, lr: 0.0005, width: 256, drop_edges: [0.5, 0.5], drop_columns: [0.5, 0.5]}
