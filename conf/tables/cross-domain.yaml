title: Between attribute spaces, with a frozen one-layer GCN (accuracy, %; AUROC on Minesweeper)
source: nowhere; this table is our own.
minutes: 2
notes:
  - The three sources are Cora, Wiki and Cornell. No setting was chosen on any of these targets.
  - Every row has the same random splits, and a fifth of the nodes is tested.
common:
  - data=wiki
  - data.source=cora
  - data.target=[citeseer,dblp,coauthor-cs,photo,blogcatalog,actor,chameleon-filtered,minesweeper]
  - features=aligned
  - task.split=random
  - task.splits=2
  - seeds=3
quick: [seeds=2, pretrain.epochs=10, task.splits=1]
columns:
  CiteSeer: {target: citeseer}
  DBLP: {target: dblp}
  Coauthor CS: {target: coauthor-cs}
  Photo: {target: photo}
  BlogCatalog: {target: blogcatalog}
  Actor: {target: actor}
  Chameleon: {target: chameleon-filtered}
  Minesweeper: {target: minesweeper}
rows:
  1 shot, untrained:
    overrides: [task.shots=1, pretrain=none, controls=true]
  1 shot, features:
    overrides: [task.shots=1, pretrain=none, controls=true]
    role: features
  1 shot, shallow:
    overrides: [task.shots=1, pretrain=none, controls=true]
    role: shallow
  1 shot, DGI from Cora: [task.shots=1, pretrain=dgi]
  1 shot, DGI from three: [task.shots=1, pretrain=dgi, "data.source=[cora,wiki,cornell]"]
  1 shot, GraphMAE from Cora: [task.shots=1, pretrain=graphmae]
  1 shot, GraphMAE from three: [task.shots=1, pretrain=graphmae, "data.source=[cora,wiki,cornell]"]
  1 shot, GVAE from Cora: [task.shots=1, pretrain=gvae]
  1 shot, GVAE from three: [task.shots=1, pretrain=gvae, "data.source=[cora,wiki,cornell]"]
  1 shot, BGRL from Cora: [task.shots=1, pretrain=bgrl]
  1 shot, BGRL from three: [task.shots=1, pretrain=bgrl, "data.source=[cora,wiki,cornell]"]
  5 shots, untrained:
    overrides: [task.shots=5, pretrain=none, controls=true]
  5 shots, features:
    overrides: [task.shots=5, pretrain=none, controls=true]
    role: features
  5 shots, shallow:
    overrides: [task.shots=5, pretrain=none, controls=true]
    role: shallow
  5 shots, DGI from Cora: [task.shots=5, pretrain=dgi]
  5 shots, DGI from three: [task.shots=5, pretrain=dgi, "data.source=[cora,wiki,cornell]"]
  5 shots, GraphMAE from Cora: [task.shots=5, pretrain=graphmae]
  5 shots, GraphMAE from three: [task.shots=5, pretrain=graphmae, "data.source=[cora,wiki,cornell]"]
  5 shots, GVAE from Cora: [task.shots=5, pretrain=gvae]
  5 shots, GVAE from three: [task.shots=5, pretrain=gvae, "data.source=[cora,wiki,cornell]"]
  5 shots, BGRL from Cora: [task.shots=5, pretrain=bgrl]
  5 shots, BGRL from three: [task.shots=5, pretrain=bgrl, "data.source=[cora,wiki,cornell]"]
  20 shots, untrained:
    overrides: [task.shots=20, pretrain=none, controls=true]
  20 shots, features:
    overrides: [task.shots=20, pretrain=none, controls=true]
    role: features
  20 shots, shallow:
    overrides: [task.shots=20, pretrain=none, controls=true]
    role: shallow
  20 shots, DGI from Cora: [task.shots=20, pretrain=dgi]
  20 shots, DGI from three: [task.shots=20, pretrain=dgi, "data.source=[cora,wiki,cornell]"]
  20 shots, GraphMAE from Cora: [task.shots=20, pretrain=graphmae]
  20 shots, GraphMAE from three: [task.shots=20, pretrain=graphmae, "data.source=[cora,wiki,cornell]"]
  20 shots, GVAE from Cora: [task.shots=20, pretrain=gvae]
  20 shots, GVAE from three: [task.shots=20, pretrain=gvae, "data.source=[cora,wiki,cornell]"]
  20 shots, BGRL from Cora: [task.shots=20, pretrain=bgrl]
  20 shots, BGRL from three: [task.shots=20, pretrain=bgrl, "data.source=[cora,wiki,cornell]"]
