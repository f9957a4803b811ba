_target_: graphbench.experiment.tables.means.GridWithMeans
title: The blend with few labels a class, and what its mixer adds (accuracy, %)
source: nowhere; this table is our own.
minutes: 4
notes:
  - Each cell is the mean of ten draws of the labels, which all columns share.
  - A class's only label cannot be held out, so with one label a class held-out weights stay equal.
common: [task.split=random, task.splits=10, task.stratify=true, task.test=0.3, task.validation=0.01, transfer=blend, encoder=identity, pretrain=none, features=constant, seeds=1]
quick: [task.splits=1, transfer.views.trees.trees=10]
methods: columns
columns:
  1 label, mixer: {overrides: [task.shots=1, transfer.weights=mixer], metric: accuracy}
  1 label, equal: {overrides: [task.shots=1, transfer.weights=equal], metric: accuracy}
  1 label, held-out: {overrides: [task.shots=1, transfer.weights=held-out], metric: accuracy}
  5 labels, mixer: {overrides: [task.shots=5, transfer.weights=mixer], metric: accuracy}
  5 labels, equal: {overrides: [task.shots=5, transfer.weights=equal], metric: accuracy}
  5 labels, held-out: {overrides: [task.shots=5, transfer.weights=held-out], metric: accuracy}
rows:
  Cora: {overrides: [data=cora], quick: false}
  CiteSeer: {overrides: [data=citeseer], quick: false}
  Photo: {overrides: [data=photo], quick: false}
  DBLP: {overrides: [data=dblp], quick: false}
  BlogCatalog: {overrides: [data=blogcatalog], quick: false}
  Wiki: {overrides: [data=wiki], quick: false}
  Wisconsin: [data=wisconsin]
  Cornell: [data=cornell]
  Chameleon: {overrides: [data=chameleon], quick: false}
  USA: {overrides: [data=airport, data.source=usa, data.target=usa], quick: false}
means: {Mean: ""}
