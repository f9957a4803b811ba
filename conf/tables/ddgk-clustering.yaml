_target_: graphbench.experiment.tables.ddgk.Families
title: "DDGK: hierarchical clustering of 30 graphs from 6 families (adjusted Rand index)"
source: Al-Rfou et al., WWW 2019, arXiv 1904.09671, which gives a figure and no numbers.
minutes: 2
notes:
  - The families are mutations of three of Newman's graphs, and members of three collections. Ward's method cuts the rows of the symmetric divergence matrix into six.
  - Divergences follow size closely, so random members of a collection scatter. Typical ones, those nearest its median size, were added after seeing that.
common: [data=families, pretrain=ddgk, encoder=divergence, pretrain.subtract_self=true, pretrain.balanced=true, pretrain.score=loss, pretrain.steps=150, seeds=3]
quick: [seeds=1]
runs:
  typical members: [data.target=typical-families]
  random members: []
