# @package _global_
# The WL subtree kernel with an SVM, on a set of graphs that you choose with data=.
defaults:
  - override /encoder: wl
  - override /pretrain: none
  - override /probe: svm

probe: {kernels: [linear], standardise: false}
