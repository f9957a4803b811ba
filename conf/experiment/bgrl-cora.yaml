# @package _global_
# Thakoor et al., ICLR 2022, who release no settings for this set: these are ours.
defaults:
  - override /data: cora
  - override /pretrain: bgrl

encoder: {width: 512, last_width: 256, norm: batch}
pretrain: {epochs: 300, lr: 0.001, width: 512, drop_edges: [0.5, 0.5], drop_columns: [0.3, 0.3]}
