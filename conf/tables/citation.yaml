title: Cora and CiteSeer, public split, linear probe on frozen embeddings (accuracy, %)
source: the table in github.com/THUDM/GraphMAE. Figures that we could not verify are left out.
minutes: 9
finding: >
  DGI, MVC and GraphMAE come within two points of the published figures on both graphs. BGRL does
  not reproduce: it is 2.5 points short on Cora, and on CiteSeer no better than an untrained GCN.
  There are two seeds.
notes:
  - Nothing is chosen on test nodes, and the spread includes pre-training.
common: [seeds=2]
quick: [pretrain.epochs=10]
columns:
  Cora: {name: cora}
  CiteSeer: {name: citeseer}
rows:
  features: ["data={name}", encoder=identity, pretrain=none]
  untrained GCN: ["experiment=dgi-{name}", pretrain=none]
  DGI: ["experiment=dgi-{name}"]
  GMI: ["experiment=gmi-{name}"]
  MVC: ["experiment=mvc-{name}"]
  BGRL: ["experiment=bgrl-{name}"]
  untrained BGRL encoder: ["experiment=bgrl-{name}", pretrain=none]
  GraphMAE: ["experiment=graphmae-{name}"]
paper:
  DGI: {Cora: 82.3, CiteSeer: 71.8}
  MVC: {Cora: 83.5, CiteSeer: 73.3}
  BGRL: {Cora: 82.7, CiteSeer: 71.1}
  GraphMAE: {Cora: 84.2, CiteSeer: 73.4}
