# @package _global_
# Co-authors. The label is whether an author's h-index is above the median.
defaults:
  - override /features: [any-attributes, flows, degree, log-degree]
  - override /probe: converged
  - override /preset: own

data:
  _target_: graphbench.data.named.Named
  source: ${data.target}
  target: hindex

published:
  credit: Qiu et al., KDD 2020
  networks:
    hindex:
      graph: hindex/aminer_hindex_rand20intop200_5000.edgelist
      labels: hindex/aminer_hindex_rand20intop200_5000.nodelabel
      options: {directed: false, label_transform: above-median}
  files:
    hindex/aminer_hindex_rand20intop200_5000.edgelist:
      url: https://raw.githubusercontent.com/qibinc/cogdl/202122f8c6681aac0b672a7eeb1aac1d33ade3cf/data/hindex/aminer_hindex_rand20intop200_5000.edgelist
      sha256: a92cd399ae67a857bec2bd60c4f3cdfb9fec2ff418003577c17134b6162b1c6e
    hindex/aminer_hindex_rand20intop200_5000.nodelabel:
      url: https://raw.githubusercontent.com/qibinc/cogdl/202122f8c6681aac0b672a7eeb1aac1d33ade3cf/data/hindex/aminer_hindex_rand20intop200_5000.nodelabel
      sha256: ca93c70f8a21f0ba68d80d1511dc6aef179e7a236c138617ba37db2f42502004
