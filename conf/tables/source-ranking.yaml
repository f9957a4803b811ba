_target_: graphbench.experiment.tables.study.Study
title: Do the estimators of graphbench rank predict EGI's real gains?
source: nothing; the study is ours.
minutes: 4
notes:
  - Regret is the points by which the first choice falls short of the best source. Cost is in percent of trying every source with one seed.
  - The spread and the interval are over families of targets. targets.csv has each target.
common:
  - command=rank
  - data=catalogue
  - data.target=[forest-fire,barabasi-albert,ovarian_def,pons,mutag,ptc-mr,europe,usa,brazil,cora,citeseer,enzymes,adjnoun]
  - task.splits=10
  - seeds=12
quick: [seeds=2, task.splits=3, pretrain.epochs=30]
design:
  generated: [forest-fire, barabasi-albert]
  genes: [ovarian_def, pons]
  molecules: [mutag, ptc-mr]
held_out:
  airports: [europe, usa, brazil]
  citations: [cora, citeseer]
  proteins: [enzymes]
  words: [adjnoun]
runs:
  random-sparse: [data.source=random-sparse]
  random-dense: [data.source=random-dense]
  ba-small: [data.source=ba-small]
  ba-large: [data.source=ba-large]
  tree: [data.source=tree]
  fire-large: [data.source=fire-large]
  ring-lattice: [data.source=ring-lattice]
  grid: [data.source=grid]
  karate: [data.source=karate]
  dolphins: [data.source=dolphins]
  football: [data.source=football]
  netscience: [data.source=netscience]
  celegansneural: [data.source=celegansneural]
