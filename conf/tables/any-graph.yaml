_target_: graphbench.experiment.tables.means.GridWithMeans
title: One setting on twenty graphs, under GraphAny's protocol (accuracy, %)
source: a third party's transcription of GraphAny's table (Zhao et al., ICLR 2025). Its own column is the model trained on Products.
minutes: 4
notes:
  - No validation label is used. A graph with splits gets its first two, and any other five draws.
  - We developed on Actor, Europe, Photo, Chameleon, Cora, Cornell, DBLP, Minesweeper, Tolokers and Wiki.
  - The mean of 15 leaves out the airports, where GraphAny has only ids as inputs, and Chameleon and Squirrel, which hold duplicate nodes.
common: [task=graphany, transfer=blend, encoder=identity, pretrain=none, features=constant, seeds=1]
quick: [task.splits=1, transfer.views.trees.trees=10]
columns:
  blend: {metric: accuracy}
rows:
  Actor: {overrides: [data=actor], quick: false}
  Brazil: [data=airport, data.source=brazil, data.target=brazil]
  Europe: [data=airport, data.source=europe, data.target=europe]
  USA: {overrides: [data=airport, data.source=usa, data.target=usa], quick: false}
  Computers: {overrides: [data=computers], quick: false}
  Photo: {overrides: [data=photo], quick: false}
  BlogCatalog: {overrides: [data=blogcatalog], quick: false}
  Chameleon: {overrides: [data=chameleon], quick: false}
  CiteSeer: {overrides: [data=citeseer], quick: false}
  Coauthor CS: {overrides: [data=coauthor-cs], quick: false}
  Coauthor Physics: {overrides: [data=coauthor-physics], quick: false}
  Cora: {overrides: [data=cora], quick: false}
  Cornell: [data=cornell]
  DBLP: {overrides: [data=dblp], quick: false}
  Minesweeper: {overrides: [data=minesweeper], quick: false}
  Squirrel: {overrides: [data=squirrel], quick: false}
  Texas: [data=texas, data.target=texas-4-classes]
  Tolokers: {overrides: [data=tolokers], quick: false}
  Wiki: {overrides: [data=wiki], quick: false}
  Wisconsin: [data=wisconsin]
means: {Mean of 20: "", Mean of 15: ""}
without:
  Mean of 15: [Brazil, Europe, USA, Chameleon, Squirrel]
beside:
  Actor: {GCN: 28.55, GAT: 27.30, GraphAny: 28.99}
  Brazil: {GCN: 42.31, GAT: 57.69, GraphAny: 34.61}
  Europe: {GCN: 41.88, GAT: 32.50, GraphAny: 41.75}
  USA: {GCN: 46.49, GAT: 48.47, GraphAny: 43.57}
  Computers: {GCN: 85.83, GAT: 87.01, GraphAny: 82.90}
  Photo: {GCN: 91.88, GAT: 91.86, GraphAny: 90.64}
  BlogCatalog: {GCN: 71.51, GAT: 61.98, GraphAny: 74.73}
  Chameleon: {GCN: 64.69, GAT: 67.76, GraphAny: 62.59}
  CiteSeer: {GCN: 63.40, GAT: 69.10, GraphAny: 67.94}
  Coauthor CS: {GCN: 91.83, GAT: 88.47, GraphAny: 90.46}
  Coauthor Physics: {GCN: 93.93, GAT: 93.01, GraphAny: 92.66}
  Cora: {GCN: 81.40, GAT: 81.70, GraphAny: 79.36}
  Cornell: {GCN: 35.14, GAT: 35.14, GraphAny: 64.86}
  DBLP: {GCN: 73.02, GAT: 73.87, GraphAny: 70.62}
  Minesweeper: {GCN: 81.12, GAT: 80.08, GraphAny: 80.27}
  Squirrel: {GCN: 47.07, GAT: 46.69, GraphAny: 49.45}
  Texas: {GCN: 51.35, GAT: 54.05, GraphAny: 73.52}
  Tolokers: {GCN: 79.93, GAT: 78.50, GraphAny: 78.18}
  Wiki: {GCN: 70.09, GAT: 59.63, GraphAny: 63.08}
  Wisconsin: {GCN: 37.25, GAT: 52.94, GraphAny: 65.89}
