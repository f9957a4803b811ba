# @package _global_
# Human proteins, each with several of 50 labels.
defaults:
  - override /features: [any-attributes, flows, degree, log-degree]
  - override /probe: converged
  - override /preset: own

data:
  _target_: graphbench.data.named.Named
  source: ${data.target}
  target: ppi

published:
  credit: Grover and Leskovec, KDD 2016
  networks:
    ppi:
      graph: ppi/node2vec_PPI.edgelist
      labels: ppi/node2vec_PPI_labels.txt
      options: {directed: false, edge_values: [], label_kind: multi}
  files:
    ppi/node2vec_PPI.edgelist:
      url: https://raw.githubusercontent.com/xiangyue9607/BioNEV/bf685e44f665bcb3afbde78fb1be0a966aa9c2bc/data/node2vec_PPI/node2vec_PPI.edgelist
      sha256: 2075155750d0c979227dfa483b2746ed74ce9a1cade624d1038619d260317b4f
    ppi/node2vec_PPI_labels.txt:
      url: https://raw.githubusercontent.com/xiangyue9607/BioNEV/bf685e44f665bcb3afbde78fb1be0a966aa9c2bc/data/node2vec_PPI/node2vec_PPI_labels.txt
      sha256: ce53e357bfe1ba3263843c60345d0fcd250f6f8d2a4fe56b9029ad246ea4febe
