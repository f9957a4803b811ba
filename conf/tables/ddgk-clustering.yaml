_target_: graphbench.experiment.tables.ddgk.Families
title: "DDGK: hierarchical clustering of 30 graphs from 6 families"
source: Al-Rfou et al., WWW 2019, arXiv 1904.09671, which gives a figure and no numbers.
minutes: 2
notes:
  - Our families are mutations of three of Newman's graphs and samples of three collections. Ward's method cuts the rows of the divergence matrix into six.
common: [data=families, pretrain=ddgk, encoder=divergence, features=constant, pretrain.subtract_self=true, seeds=3]
quick: [seeds=1, pretrain.steps=200]
runs:
  families: []
