_target_: graphbench.experiment.tables.ddgk.Families
title: "DDGK: hierarchical clustering of 30 graphs from 6 families (adjusted Rand index)"
source: Al-Rfou et al., WWW 2019, arXiv 1904.09671, which gives a figure and no numbers.
minutes: 0.8
finding: >
  Partly reproduces. With typical members of the collections the families are found exactly, but so
  they are by node and edge counts alone. With random members the agreement is 0.67, well above that
  of the counts; four other draws of members gave 0.66 to 0.91. The score, which includes the label
  losses on degrees, was chosen after structure alone reached 0.40, and their scale on those other
  draws.
notes:
  - The families are mutations of three of Newman's graphs, and members of three collections. Ward's method cuts the rows of the symmetric divergence matrix into six.
  - Divergences follow size closely, so random members of a collection scatter. Typical ones, those nearest its median size, were added after seeing that.
common: [data=families, pretrain=ddgk, encoder=divergence, pretrain.subtract_self=true, pretrain.label_scale=nodes, seeds=3]
quick: [seeds=1]
full: [pretrain.steps=600]
budgets:
  default: three seeds, and 100 steps a pair.
  full: three seeds, with the released code's 600 steps a pair.
runs:
  typical members: [data.target=typical-families]
  random members: []
