_target_: graphbench.experiment.tables.egi.GapAgainstGain
title: "EGI, Figure 3: the gap against the gain in micro-F1 over the untrained GIN (points)"
source: Zhu et al., NeurIPS 2021, arXiv 2009.05204, Figure 3. Its networks cannot be had, so no cell has a published value.
minutes: 1.2
verdict: Does not reproduce, on substituted data
finding: >
  Does not reproduce on the substituted networks. EGI scores below the untrained encoder on every
  target, significantly on six of the brain networks and on no cancer network, though every gap is
  below 1.0. The gap does not predict the gain.
notes:
  - Substituted data. Micro-F1 is on class-balanced samples. The paper finds a strongly negative correlation over six targets.
metric: balanced_micro_f1
common: [command=gap, data=gene]
quick: [seeds=2]
full: []
budgets:
  default: ten seeds, each with its whole schedule.
  full: the same as the default, since the paper releases none.
runs:
  cancer: []
  brain: [data.family=brain]
