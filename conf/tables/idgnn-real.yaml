title: 'ID-GNN: node, link and graph tasks (accuracy, or AUROC for links, %)'
source: 'You et al., AAAI 2021: the authors'' raw results in GraphGym, analysis/idgnn.csv. They have no
  test set.'
minutes: 8
verdict: Reproduces at the full budget, given that the paper has no test set
finding: >
  At the full budget, GCN and its Fast and Full forms reach the published figures on Cora's nodes
  and on ENZYMES' links, where Full gains 21 points of AUROC. On ENZYMES' graphs they are nine
  points short. The paper has no test set, so its scored graphs also choose the epoch. With
  `task.test_set=false`, which does the same, GCN scores 52.7 against the published 54.7.


  At the default budget, Full beats the plain encoder on links in 13 of 16 comparisons. Many link
  and graph cells are far from converged there: BZR and COX2 stay near the share of their larger
  class, and molhiv has one epoch.
notes: ['The generated sets are ours. Full marks the sender in every encoder, as the
    paper says; its code does not in SAGE and GIN.']
common: [experiment=idgnn, seeds=1, transfer.epochs=30]
quick: [transfer.epochs=3]
full: [seeds=3, encoder.width=128]
budgets:
  default: width 32, one seed, and 1 to 100 epochs.
  full: the widths, batches and epochs of the authors' grids, with three seeds or five folds.
methods: columns
like: GCN
columns:
  GCN: {overrides: [encoder=gcn, encoder.id_gnn=none]}
  GCN Fast: {overrides: [encoder=gcn, encoder.id_gnn=fast, encoder.input_norm=true]}
  GCN Full: {overrides: [encoder=gcn, encoder.id_gnn=full], cost: 4}
  SAGE: {overrides: [encoder=sage, encoder.id_gnn=none], quick: false}
  SAGE Fast: {overrides: [encoder=sage, encoder.id_gnn=fast, encoder.input_norm=true], quick: false}
  SAGE Full: {overrides: [encoder=sage, encoder.id_gnn=full], cost: 4, quick: false}
  GAT: {overrides: [encoder=gat, encoder.heads=1, encoder.id_gnn=none], quick: false}
  GAT Fast: {overrides: [encoder=gat, encoder.heads=1, encoder.id_gnn=fast, encoder.input_norm=true], quick: false}
  GAT Full: {overrides: [encoder=gat, encoder.heads=1, encoder.id_gnn=full], cost: 4, quick: false}
  GIN: {overrides: [encoder=gin, encoder.id_gnn=none], quick: false}
  GIN Fast: {overrides: [encoder=gin, encoder.id_gnn=fast, encoder.input_norm=true], quick: false}
  GIN Full: {overrides: [encoder=gin, encoder.id_gnn=full], cost: 4, quick: false}
rows:
  node class, cora:
    overrides: [data=cora, task.split=random, task.splits=1, task.validation=0.1]
    full: [transfer.epochs=100]
    cost: 0.3
    metric: accuracy
  node class, citeseer:
    overrides: [data=citeseer, task.split=random, task.splits=1, task.validation=0.1]
    full: [transfer.epochs=100]
    cost: 0.3
    metric: accuracy
    quick: false
  link prediction, scale-free:
    overrides: [data=scale-free, data.sparse=true, data.graphs=100, task=link, encoder.depth=5,
      task.test=0.04, task.validation=0.015, task.supervision=0.155, task.keep_head=false,
      task.negatives=1, task.candidates=1, task.batch_size=256, transfer.epochs=100]
    full: [transfer.epochs=300, task.batch_size=640]
    cost: 3
    metric: auroc
  link prediction, small-world:
    overrides: [data=small-world, data.sparse=true, data.graphs=100, task=link, encoder.depth=5,
      task.test=0.04, task.validation=0.015, task.supervision=0.155, task.keep_head=false,
      task.negatives=1, task.candidates=1, task.batch_size=256, transfer.epochs=100]
    full: [transfer.epochs=300, task.batch_size=640]
    cost: 3
    metric: auroc
    quick: false
  link prediction, enzymes:
    overrides: [data=enzymes, data.target=enzymes-100, task=link, encoder.depth=5,
      task.test=0.04, task.validation=0.015, task.supervision=0.155, task.keep_head=false,
      task.negatives=1, task.candidates=1, task.batch_size=256, transfer.epochs=100]
    full: [transfer.epochs=300, task.batch_size=640]
    cost: 3
    metric: auroc
  link prediction, proteins:
    overrides: [data=proteins, data.target=proteins-100, task=link, encoder.depth=5,
      task.test=0.04, task.validation=0.015, task.supervision=0.155, task.keep_head=false,
      task.negatives=1, task.candidates=1, task.batch_size=256, transfer.epochs=100]
    full: [transfer.epochs=300, task.batch_size=640]
    cost: 3
    metric: auroc
    quick: false
  graph class, enzymes:
    overrides: [data=enzymes, probe=mlp, task.folds=3]
    full: [seeds=1, task.folds=5, task.batch_size=128, transfer.epochs=100, encoder.width=64, probe.width=64]
    cost: 0.6
    metric: accuracy
  graph class, proteins:
    overrides: [data=proteins, probe=mlp, task.folds=3, transfer.epochs=10]
    full: [seeds=1, task.folds=5, transfer.epochs=1000, probe.width=128]
    cost: 20
    metric: accuracy
    quick: false
  graph class, BZR:
    overrides: [data=bzr, probe=mlp, task.folds=3, transfer.epochs=10]
    full: [seeds=1, task.folds=5, transfer.epochs=1000, probe.width=128]
    cost: 7
    metric: accuracy
    quick: false
  graph class, COX2:
    overrides: [data=cox2, probe=mlp, task.folds=3, transfer.epochs=10]
    full: [seeds=1, task.folds=5, transfer.epochs=1000, probe.width=128]
    cost: 9
    metric: accuracy
    quick: false
  graph class, molhiv:
    overrides: [data=hiv, probe=mlp, task.batch_size=128, transfer.epochs=1]
    full: [transfer.epochs=100, transfer.lr=0.001, transfer.lr_decay=none, probe.width=128]
    cost: 50
    metric: auroc
    quick: false
paper:
  node class, cora: {GCN: 84.8, GCN Fast: 85.1, GCN Full: 86.3, SAGE: 86.8, SAGE Fast: 86.6, SAGE Full: 87.5,
    GAT: 85.7, GAT Fast: 87.0, GAT Full: 87.8, GIN: 85.8, GIN Fast: 86.4, GIN Full: 85.1}
  node class, citeseer: {GCN: 70.9, GCN Fast: 71.5, GCN Full: 71.9, SAGE: 72.6, SAGE Fast: 74.2, SAGE Full: 73.0,
    GAT: 71.6, GAT Fast: 71.9, GAT Full: 72.9, GIN: 71.9, GIN Fast: 71.9, GIN Full: 72.5}
  link prediction, scale-free: {GCN: 79.6, GCN Fast: 85.6, GCN Full: 77.1, SAGE: 54.1, SAGE Fast: 89.8,
    SAGE Full: 74.1, GAT: 50.0, GAT Fast: 73.1, GAT Full: 74.9, GIN: 80.2, GIN Fast: 83.7, GIN Full: 81.5}
  link prediction, small-world: {GCN: 70.9, GCN Fast: 71.9, GCN Full: 79.8, SAGE: 51.2, SAGE Fast: 74.3,
    SAGE Full: 72.4, GAT: 50.0, GAT Fast: 53.7, GAT Full: 74.2, GIN: 72.2, GIN Fast: 75.9, GIN Full: 81.0}
  link prediction, enzymes: {GCN: 65.1, GCN Fast: 64.9, GCN Full: 83.8, SAGE: 54.6, SAGE Fast: 67.2, SAGE Full: 81.9,
    GAT: 47.8, GAT Fast: 49.0, GAT Full: 82.4, GIN: 65.4, GIN Fast: 71.8, GIN Full: 84.6}
  link prediction, proteins: {GCN: 65.9, GCN Fast: 67.1, GCN Full: 87.8, SAGE: 58.1, SAGE Fast: 70.1,
    SAGE Full: 86.3, GAT: 49.1, GAT Fast: 50.2, GAT Full: 85.9, GIN: 66.7, GIN Fast: 72.4, GIN Full: 88.6}
  graph class, enzymes: {GCN: 54.7, GCN Fast: 60.0, GCN Full: 58.6, SAGE: 54.2, SAGE Fast: 63.9, SAGE Full: 54.7,
    GAT: 55.5, GAT Fast: 61.9, GAT Full: 56.7, GIN: 55.3, GIN Fast: 56.7, GIN Full: 54.4}
  graph class, proteins: {GCN: 69.5, GCN Fast: 74.1, GCN Full: 71.5, SAGE: 69.2, SAGE Fast: 72.4, SAGE Full: 72.1,
    GAT: 72.3, GAT Fast: 71.5, GAT Full: 73.8, GIN: 72.1, GIN Fast: 72.3, GIN Full: 73.0}
  graph class, BZR: {GCN: 84.4, GCN Fast: 80.7, GCN Full: 88.1, SAGE: 85.2, SAGE Fast: 83.5, SAGE Full: 86.4,
    GAT: 84.8, GAT Fast: 84.8, GAT Full: 88.1, GIN: 85.6, GIN Fast: 86.4, GIN Full: 85.2}
  graph class, COX2: {GCN: 80.5, GCN Fast: 80.8, GCN Full: 80.5, SAGE: 81.2, SAGE Fast: 81.2, SAGE Full: 80.1,
    GAT: 76.6, GAT Fast: 80.8, GAT Full: 83.0, GIN: 78.7, GIN Fast: 82.6, GIN Full: 78.4}
  graph class, molhiv: {GCN: 74.7, GCN Fast: 77.2, GCN Full: 76.9, SAGE: 75.8, SAGE Fast: 78.0, SAGE Full: 78.3,
    GAT: 74.2, GAT Fast: 74.0, GAT Full: 73.9, GIN: 76.2, GIN Fast: 75.5, GIN Full: 75.6}
