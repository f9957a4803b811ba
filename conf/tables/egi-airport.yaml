title: "EGI, Table 2: pre-train on Europe, freeze, classify each network (accuracy, %)"
source: Zhu et al., NeurIPS 2021, arXiv 2009.05204, Table 2.
minutes: 0.6
verdict: Matches the official code, not the paper
finding: >
  The two controls reproduce within a point, and EGI scores about what its official code does. The
  paper's EGI row does not reproduce on Europe and USA, where it is two to four points higher. Most
  baselines score above their published rows on USA, so EGI's lead over them holds only on Brazil.
notes:
  - Every row has the same GIN, schedule and splits. The paper's spread is over single splits, ours over seeds of 20 splits.
common: [data=airport]
quick: [seeds=2]
full: [seeds=100, task.splits=1]
budgets:
  default: ten seeds of 20 splits each.
  full: 100 runs, each with its own encoder and split.
columns:
  Europe: {target: europe}
  USA: {target: usa}
  Brazil: {target: brazil}
rows:
  features: [encoder=identity, pretrain=none]
  untrained GIN: [pretrain=none]
  GVAE: [pretrain=gvae]
  DGI: [pretrain=dgi]
  MaskGNN: [pretrain=maskgnn]
  ContextPred: [pretrain=contextpred]
  Structural: [pretrain=structural]
  MVC: [pretrain=mvc]
  GMI: [pretrain=gmi]
  EGI: [pretrain=egi]
paper:
  features: {Europe: 52.8, USA: 55.7, Brazil: 67.1}
  untrained GIN: {Europe: 55.8, USA: 61.6, Brazil: 70.0}
  GVAE: {Europe: 53.9, USA: 55.5, Brazil: 66.3}
  DGI: {Europe: 57.8, USA: 54.9, Brazil: 67.3}
  MaskGNN: {Europe: 56.4, USA: 60.8, Brazil: 66.7}
  ContextPred: {Europe: 52.7, USA: 50.4, Brazil: 62.1}
  Structural: {Europe: 56.0, USA: 62.2, Brazil: 68.8}
  MVC: {Europe: 53.2, USA: 59.7, Brazil: 66.1}
  GMI: {Europe: 58.1, USA: 59.3, Brazil: 73.1}
  EGI: {Europe: 59.2, USA: 64.6, Brazil: 73.2}
