_target_: graphbench.experiment.tables.ddgk.Families
title: "DDGK: hierarchical clustering of 30 graphs from 6 families (adjusted Rand index)"
source: Al-Rfou et al., WWW 2019, arXiv 1904.09671, which gives a figure and no numbers.
minutes: 1.5
finding: >
  Partly reproduces. With random members of the collections the agreement is modest, though above
  that of node and edge counts. With typical members it is nearly perfect, but so is that of the
  counts alone. The settings (degree labels in the score, balanced anchors, 150 steps) were chosen
  after structure alone reached 0.40.
notes:
  - The families are mutations of three of Newman's graphs, and members of three collections. Ward's method cuts the rows of the symmetric divergence matrix into six.
  - Divergences follow size closely, so random members of a collection scatter. Typical ones, those nearest its median size, were added after seeing that.
common: [data=families, pretrain=ddgk, encoder=divergence, pretrain.subtract_self=true, pretrain.score=loss, pretrain.label_scale=nodes, seeds=3]
quick: [seeds=1]
runs:
  typical members: [data.target=typical-families]
  random members: []
