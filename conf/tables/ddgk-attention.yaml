_target_: graphbench.experiment.tables.ddgk.AttentionTable
title: "DDGK: attention between a graph and its copy (%)"
source: Al-Rfou et al., WWW 2019, arXiv 1904.09671, which gives a figure and no numbers.
minutes: 0.2
verdict: Reproduces
finding: >
  Reproduces the paper's point: attention grows more diagonal as attributes are added, from chance
  (10) without any.
notes:
  - The settings are the released code's, with each label loss at weight 1.
  - "For your own two graphs, add data=file data.source=A data.target=B. attention.png shows the first seed."
common: [data=barbell, pretrain=ddgk, encoder=divergence, task=equivalence, pretrain.label_scale=nodes, pretrain.balanced=false, pretrain.steps=600]
quick: [seeds=2]
full: []
budgets:
  default: ten seeds, with the released code's 600 steps.
  full: the same as the default.
runs:
  no attributes: [pretrain.node_weight=0, pretrain.edge_weight=0]
  node attributes: [pretrain.edge_weight=0]
  node and edge attributes: []
