title: recipe=best beside models that were tuned for each graph (accuracy, %; AUROC on Minesweeper)
source: the tuned classic GNNs of Luo et al. (NeurIPS 2024); on the airports, the best figures that we could verify, under their own protocols (arXiv 2301.09505 and 2006.09963).
minutes: 3
notes:
  - Cora, CiteSeer and Minesweeper have their public splits, whose validation labels weigh the views.
  - The airports have 100 random 80/20 splits each.
common: [recipe=best, seeds=1]
quick: [seeds=1, task.splits=1, pretrain.epochs=2, transfer.views.trees.trees=10]
methods: columns
columns:
  recipe=best: []
rows:
  Cora: {overrides: [data=cora, transfer.validation=true], metric: accuracy, quick: false}
  CiteSeer: {overrides: [data=citeseer, transfer.validation=true], metric: accuracy, quick: false}
  Minesweeper: {overrides: [data=minesweeper, transfer.validation=true], metric: auroc, quick: false}
  Europe: {overrides: [data=airport, seeds=5], target: europe}
  USA: {overrides: [data=airport, seeds=5], target: usa}
  Brazil: {overrides: [data=airport, seeds=5], target: brazil}
paper:
  Cora: {recipe=best: 85.1}
  CiteSeer: {recipe=best: 73.1}
  Minesweeper: {recipe=best: 97.9}
  Europe: {recipe=best: 59.2}
  USA: {recipe=best: 68.3}
  Brazil: {recipe=best: 77.7}
