_target_: graphbench.experiment.tables.ddgk.Families
title: "DDGK: hierarchical clustering of 30 graphs from 6 families (adjusted Rand index)"
source: Al-Rfou et al., WWW 2019, arXiv 1904.09671, which gives a figure and no numbers.
minutes: 0.8
verdict: Partly reproduces
finding: >
  With typical members of the collections the families are found exactly, but node and edge counts
  alone find them too. With random members the agreement is 0.67, well above that of the counts, and
  it depends much on which members are drawn. The score and the scale of the label losses were
  chosen on this task, so the figures are optimistic.
notes:
  - The families are mutations of three of Newman's graphs, and members of three collections. Ward's method cuts the rows of the symmetric divergence matrix into six.
  - Divergences follow size closely, so random members of a collection scatter. Typical ones are those nearest its median size, which makes that row the easier.
common: [data=families, pretrain=ddgk, encoder=divergence, pretrain.subtract_self=true, pretrain.label_scale=nodes, seeds=3]
quick: [seeds=1]
full: [pretrain.steps=600]
budgets:
  default: three seeds, and 100 steps a pair.
  full: three seeds, with the released code's 600 steps a pair.
runs:
  typical members: [data.target=typical-families]
  random members: []
