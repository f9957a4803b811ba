# @package _global_
# Wikipedia pages and their links, labelled by topic.
defaults:
  - /shared/collection
  - _self_
  - override /features: attributes
  - override /encoder: gcn
  - override /probe: converged
  - override /preset: standard

data:
  target: wiki

published:
  credit: Yang et al., IJCAI 2015
  networks:
    wiki:
      graph: attributed/wiki.mat
      options: {directed: false, edge_values: []}  # its weights only count repeated rows
  files:
    attributed/wiki.mat:
      url: https://raw.githubusercontent.com/karenlatong/AGC-master/7425be3b6b9cc2b0adaf65b184f3cbb9beb1af7b/wiki.mat
      sha256: 1b59b0b19cbf398bbc5c1c940f3c262300bcd56dae04890094666f9d220533b3
