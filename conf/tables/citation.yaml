title: Cora and CiteSeer, public split, linear probe on frozen embeddings (accuracy, %)
source: the table in github.com/THUDM/GraphMAE. Figures that we could not verify are left out.
minutes: 9
verdict: Reproduces, but for BGRL on Cora
finding: >
  DGI, MVC and GraphMAE come within two points of the published figures on both graphs, and BGRL
  does on CiteSeer. On Cora BGRL is 2.2 points short. Its authors release no settings for these two
  graphs, so ours were chosen on Cora's validation nodes. BGRL and GMI are scored with BGRL's own
  probe, which scales each vector to length 1 and tunes its penalty.
notes:
  - Nothing is chosen on test nodes, and the spread includes pre-training.
common: [seeds=2]
quick: [pretrain.epochs=10]
full: [seeds=20]
budgets:
  default: two seeds, each with its whole schedule.
  full: 20 seeds, as in that table.
like: DGI
columns:
  Cora: {name: cora}
  CiteSeer: {name: citeseer}
rows:
  features: {overrides: ["data={name}", encoder=identity, pretrain=none], cost: 0.1}
  untrained GCN: {overrides: ["experiment=dgi-{name}", pretrain=none], cost: 0.1}
  DGI: {overrides: ["experiment=dgi-{name}"], cost: 2}
  GMI: {overrides: ["experiment=gmi-{name}"], cost: 9}
  MVC: {overrides: ["experiment=mvc-{name}"], cost: 7}
  BGRL: {overrides: ["experiment=bgrl-{name}"], cost: 11}
  untrained BGRL encoder: {overrides: ["experiment=bgrl-{name}", pretrain=none], cost: 0.2}
  GraphMAE: {overrides: ["experiment=graphmae-{name}"], cost: 60}
paper:
  DGI: {Cora: 82.3, CiteSeer: 71.8}
  MVC: {Cora: 83.5, CiteSeer: 73.3}
  BGRL: {Cora: 82.7, CiteSeer: 71.1}
  GraphMAE: {Cora: 84.2, CiteSeer: 73.4}
