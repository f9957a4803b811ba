_target_: graphbench.experiment.tables.ddgk.GraphKernels
title: "DDGK: graph classification with an SVM (accuracy, %)"
source: Al-Rfou et al., WWW 2019, arXiv 1904.09671; figures that we could not verify are left out.
minutes: 13
verdict: Does not reproduce
finding: >
  The published accuracy does not reproduce. Under the official protocol MUTAG is three points
  short, and D&D, at a reduced budget, seven. With the released settings single seeds range from
  85.8 to 90.5 on MUTAG, so the code's one published run is just above our best. With a real test
  set MUTAG loses another seven points.


  DDGK does no better than counting nodes and edges, and WL beats it on every set. That holds both
  for the default score, which is the released code's mean loss, and for the paper's sum over the
  edges (`pretrain.score=edges`), which is little more than such a count.
notes:
  - The plain columns are nested 10-fold cross-validation. The official protocol chooses its grid on the splits that it reports, so it is optimistic.
  - The released settings use no attributes, and that row's published figure is the released code's. Our other defaults were chosen on MUTAG, so the first row is optimistic too.
common: [probe=svm]
quick: [pretrain.steps=100, seeds=1]
full: [pretrain.steps=600]
budgets:
  default: 16 anchors and 100 steps a pair (600 in the released settings); on D&D, 8 anchors of up to 64 nodes and 40 steps. MUTAG has ten seeds, each with its own anchors and folds, and the others one.
  full: every graph is an anchor, with 600 steps a pair. The paper's search over the encoder's settings is not released, and is left out.
runs:
  "MUTAG: DDGK":
    overrides: [data=mutag, pretrain=ddgk, encoder=divergence, seeds=10]
    full: [pretrain.anchors=188, pretrain.anchor_nodes=7000]
  "MUTAG, released settings: DDGK": [experiment=ddgk-mutag, seeds=10]
  "MUTAG: WL": [data=mutag, experiment=wl, seeds=10]
  "PTC: DDGK":
    overrides: [data=ptc, pretrain=ddgk, encoder=divergence]
    full: [pretrain.anchors=344, pretrain.anchor_nodes=7000]
  "PTC: WL": [data=ptc, experiment=wl]
  "NCI1: DDGK":
    overrides: [data=nci1, pretrain=ddgk, encoder=divergence]
    full: [pretrain.anchors=4110, pretrain.anchor_nodes=7000]
  "NCI1: WL": [data=nci1, experiment=wl]
  "D&D: DDGK":
    overrides: [data=dd, pretrain=ddgk, encoder=divergence]
    full: [pretrain.anchors=1178, pretrain.anchor_nodes=7000]
  "D&D: WL": [data=dd, experiment=wl]
slow: ["NCI1: DDGK", "NCI1: WL", "D&D: DDGK", "D&D: WL"]
paper:
  MUTAG: {DDGK (official protocol): 91.58}
  MUTAG, released settings: {DDGK (official protocol): 91.04}
  D&D: {DDGK (official protocol): 83}
