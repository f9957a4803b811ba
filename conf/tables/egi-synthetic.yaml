_target_: graphbench.experiment.tables.egi.GridWithGaps
title: "EGI, Table 1: forest-fire (F) and Barabási-Albert (B) sources, scored on F (accuracy, %)"
source: Zhu et al., NeurIPS 2021, arXiv 2009.05204, Table 1.
minutes: 0.7
verdict: The paper's task cannot show transfer
finding: >
  The accuracies do not reproduce, and cannot: on degree inputs every encoder is at the task's
  ceiling. The paper's effect, that F is the better source for F, does show on the role task. The
  gaps reproduce only in their signed form.
notes:
  - The first four columns are the paper's task, finding equivalent nodes, with ties at their expected value. Any injective encoder is at its ceiling there; the paper's metric is not released.
  - The role columns, the betweenness quartile, are ours.
  - The official recipe does not give the published gaps. The signed form of the paper's equation comes closer.
common: [data=synthetic]
quick: [seeds=2]
full: []
budgets:
  default: ten seeds, each with its whole schedule.
  full: the same as the default, since the paper releases none.
columns:
  degree F-F: [task=equivalence]
  degree B-F: [task=equivalence, data.source=barabasi-albert]
  constant F-F: [task=equivalence, features=constant]
  constant B-F: [task=equivalence, features=constant, data.source=barabasi-albert]
  role F-F: []
  role B-F: [data.source=barabasi-albert]
rows:
  untrained: [pretrain=none]
  VGAE: [pretrain=gvae]
  DGI: [pretrain=dgi]
  EGI: [pretrain=egi]
  gap:
    overrides: [command=gap, gap.order=degree]
    skip: &same [constant F-F, constant B-F, role F-F, role B-F]
  gap, signed:
    overrides: [command=gap, gap.order=degree, gap.signed=true]
    skip: *same
paper:
  untrained: {degree F-F: 57.2, degree B-F: 57.2, constant F-F: 35.8, constant B-F: 35.8}
  VGAE: {degree F-F: 49.8, degree B-F: 43.2, constant F-F: 24.0, constant B-F: 23.9}
  DGI: {degree F-F: 57.8, degree B-F: 59.1, constant F-F: 39.4, constant B-F: 21.3}
  EGI: {degree F-F: 71.0, degree B-F: 61.6, constant F-F: 37.6, constant B-F: 34.6}
  gap: {degree F-F: 0.752, degree B-F: 0.883}
  gap, signed: {degree F-F: 0.752, degree B-F: 0.883}
