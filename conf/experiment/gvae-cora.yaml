# @package _global_
# Link prediction with the variational auto-encoder. Kipf and Welling, 2016.
defaults:
  - override /data: cora
  - override /pretrain: gvae
  - override /task: link

encoder: {width: 32, depth: 2, last_width: 16, activation: relu, plain_last: true}
pretrain: {epochs: 200, lr: 0.01, patience: null, project: false}
