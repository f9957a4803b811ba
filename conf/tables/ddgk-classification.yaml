_target_: graphbench.experiment.tables.ddgk.GraphKernels
title: "DDGK: graph classification with an SVM (accuracy, %)"
source: Al-Rfou et al., WWW 2019, arXiv 1904.09671; figures that we could not verify are left out.
minutes: 12
finding: >
  The published accuracy does not reproduce. On MUTAG and D&D we are five to seven points short
  under the official protocol, and nesting the search costs MUTAG another four to eight. DDGK does
  no better than counting nodes and edges, and WL beats it on every set, by 20 points on NCI1.
notes:
  - The plain columns are nested 10-fold cross-validation. The official protocol chooses its grid on the splits that it reports, so it is optimistic.
  - "Budget: 16 anchors and 600 steps a pair; NCI1 100 steps; D&D 8 anchors of up to 64 nodes and 40 steps."
  - The row without attributes has the released code's settings, and its published figure is that code's. Our default score and label weight were chosen on MUTAG, so that row is optimistic too.
common: [probe=svm]
quick: [++prefer.pair_steps=100]
runs:
  "MUTAG: DDGK": [data=mutag, pretrain=ddgk, encoder=divergence]
  "MUTAG, no attributes: DDGK": [experiment=ddgk-mutag]
  "MUTAG: WL": [data=mutag, experiment=wl]
  "PTC: DDGK": [data=ptc, pretrain=ddgk, encoder=divergence]
  "PTC: WL": [data=ptc, experiment=wl]
  "NCI1: DDGK": [data=nci1, pretrain=ddgk, encoder=divergence]
  "NCI1: WL": [data=nci1, experiment=wl]
  "D&D: DDGK": [data=dd, pretrain=ddgk, encoder=divergence]
  "D&D: WL": [data=dd, experiment=wl]
slow: ["NCI1: DDGK", "NCI1: WL", "D&D: DDGK", "D&D: WL"]
paper:
  MUTAG: {DDGK (official protocol): 91.58}
  MUTAG, no attributes: {DDGK (official protocol): 91.04}
  D&D: {DDGK (official protocol): 83}
