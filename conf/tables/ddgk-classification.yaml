_target_: graphbench.experiment.tables.ddgk.GraphKernels
title: "DDGK: graph classification with an SVM (accuracy, %)"
source: Al-Rfou et al., WWW 2019, arXiv 1904.09671; figures that we could not verify are left out.
minutes: 13
finding: >
  The published accuracy does not reproduce. Under the official protocol MUTAG is four points short
  and D&D, at a reduced budget, seven. With the released settings single seeds range from 85.8 to
  90.5 on MUTAG, so the code's one published run is just above our best. Nesting the search costs
  MUTAG another four points. DDGK does no better than counting nodes and edges, and WL beats it on
  every set, by 20 points on NCI1.
notes:
  - The plain columns are nested 10-fold cross-validation. The official protocol chooses its grid on the splits that it reports, so it is optimistic. That grid suits a mean over node pairs, so our summed scores are divided by the set's mean number of pairs.
  - "Budget: 16 anchors and 100 steps a pair (600 in the released settings); D&D 8 anchors of up to 64 nodes and 40 steps. MUTAG has ten seeds, each with its own anchors and folds, and the others one."
  - The released settings use no attributes, and that row's published figure is the released code's. Our defaults were the best of 32 settings on MUTAG, under other seeds, so the first row is optimistic too.
common: [probe=svm]
quick: [pretrain.steps=100, seeds=1]
runs:
  "MUTAG: DDGK": [data=mutag, pretrain=ddgk, encoder=divergence, seeds=10]
  "MUTAG, released settings: DDGK": [experiment=ddgk-mutag, seeds=10]
  "MUTAG: WL": [data=mutag, experiment=wl, seeds=10]
  "PTC: DDGK": [data=ptc, pretrain=ddgk, encoder=divergence]
  "PTC: WL": [data=ptc, experiment=wl]
  "NCI1: DDGK": [data=nci1, pretrain=ddgk, encoder=divergence]
  "NCI1: WL": [data=nci1, experiment=wl]
  "D&D: DDGK": [data=dd, pretrain=ddgk, encoder=divergence]
  "D&D: WL": [data=dd, experiment=wl]
slow: ["NCI1: DDGK", "NCI1: WL", "D&D: DDGK", "D&D: WL"]
paper:
  MUTAG: {DDGK (official protocol): 91.58}
  MUTAG, released settings: {DDGK (official protocol): 91.04}
  D&D: {DDGK (official protocol): 83}
