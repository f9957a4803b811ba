title: 'ID-GNN: predicting structural properties (accuracy, %)'
source: 'You et al., AAAI 2021: the authors'' raw results in GraphGym, analysis/idgnn.csv. They have no
  test set.'
minutes: 4
verdict: The main claim reproduces
finding: >
  Fast and Full learn clustering far better than the plain encoders, and only Full solves
  shortest-path length. At the full budget on ENZYMES, GCN and its two forms are at most about two
  points short of the published figures. On the small-world graphs' clustering, GCN Fast is six
  points short, from one seed of 100 test graphs, which is uncertain by about four points.


  The default budget is too short for the clustering tasks. Full SAGE and GIN are still above the
  published figures there, since ours mark the sender and the authors' code does not.
notes: ["The bins are cut as in the authors' code. Tied values make them uneven, so a published score of a plain encoder may be no more than the largest bin's share.",
  'The generated sets are ours. Full marks the sender in every encoder, as the
    paper says; its code does not in SAGE and GIN.']
common: [experiment=idgnn, seeds=1, transfer.epochs=30]
quick: [transfer.epochs=3]
full: [seeds=3, encoder.width=128]
budgets:
  default: width 32, one seed, and 30 epochs.
  full: the widths, batches and epochs of the authors' grids, with three seeds.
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
  node clustering, scale-free:
    overrides: [data=scale-free, data.sparse=true, data.graphs=100, task=node-clustering]
    full: [transfer.epochs=1000, task.batch_size=128]
    cost: 2
    metric: accuracy
  node clustering, small-world:
    overrides: [data=small-world, data.sparse=true, data.graphs=100, task=node-clustering]
    full: [transfer.epochs=1000, task.batch_size=128]
    cost: 2
    metric: accuracy
    quick: false
  node clustering, enzymes:
    overrides: [data=enzymes, data.target=enzymes-100, task=node-clustering]
    full: [transfer.epochs=1000, encoder.width=64]
    cost: 1
    metric: accuracy
  node clustering, proteins:
    overrides: [data=proteins, data.target=proteins-100, task=node-clustering]
    full: [transfer.epochs=1000, encoder.width=64]
    cost: 1
    metric: accuracy
    quick: false
  shortest-path length, scale-free:
    overrides: [data=scale-free, data.sparse=true, data.graphs=100, task=shortest-path, encoder.depth=5]
    full: [transfer.epochs=100, task.starts=8, task.partners=125]
    cost: 1
    metric: accuracy
  shortest-path length, small-world:
    overrides: [data=small-world, data.sparse=true, data.graphs=100, task=shortest-path, encoder.depth=5]
    full: [transfer.epochs=100, task.starts=8, task.partners=125]
    cost: 1
    metric: accuracy
    quick: false
  shortest-path length, enzymes:
    overrides: [data=enzymes, data.target=enzymes-100, task=shortest-path, encoder.depth=5, task.batch_size=8]
    full: [transfer.epochs=100, task.starts=8, task.partners=125]
    cost: 1
    metric: accuracy
  shortest-path length, proteins:
    overrides: [data=proteins, data.target=proteins-100, task=shortest-path, encoder.depth=5, task.batch_size=8]
    full: [transfer.epochs=100, task.starts=8, task.partners=125]
    cost: 1
    metric: accuracy
    quick: false
  graph clustering, scale-free:
    overrides: [data=scale-free, data.sparse=true, data.graphs=500, task=graph-clustering, task.batch_size=64, probe=mlp]
    full: [transfer.epochs=1000, probe.width=128]
    cost: 10
    metric: accuracy
  graph clustering, small-world:
    overrides: [data=small-world, data.sparse=true, data.graphs=500, task=graph-clustering, task.batch_size=64, probe=mlp]
    full: [transfer.epochs=1000, probe.width=128]
    cost: 10
    metric: accuracy
    quick: false
paper:
  node clustering, scale-free: {GCN: 67.9, GCN Fast: 89.7, GCN Full: 98.5, SAGE: 47.0, SAGE Fast: 95.4,
    SAGE Full: 58.8, GAT: 47.0, GAT Fast: 88.9, GAT Full: 63.8, GIN: 69.2, GIN Fast: 89.5, GIN Full: 71.6}
  node clustering, small-world: {GCN: 58.9, GCN Fast: 81.2, GCN Full: 99.4, SAGE: 27.1, SAGE Fast: 99.4,
    SAGE Full: 40.0, GAT: 27.4, GAT Fast: 73.9, GAT Full: 84.7, GIN: 57.1, GIN Fast: 82.2, GIN Full: 57.2}
  node clustering, enzymes: {GCN: 59.6, GCN Fast: 78.6, GCN Full: 98.4, SAGE: 57.2, SAGE Fast: 95.8, SAGE Full: 59.1,
    GAT: 46.4, GAT Fast: 67.5, GAT Full: 99.4, GIN: 66.0, GIN Fast: 79.8, GIN Full: 65.5}
  node clustering, proteins: {GCN: 54.0, GCN Fast: 80.5, GCN Full: 99.5, SAGE: 44.4, SAGE Fast: 98.5,
    SAGE Full: 47.4, GAT: 40.0, GAT Fast: 67.5, GAT Full: 99.4, GIN: 55.8, GIN Fast: 79.0, GIN Full: 57.0}
  shortest-path length, scale-free: {GCN: 52.2, GCN Fast: 52.1, GCN Full: 99.9, SAGE: 29.7, SAGE Fast: 52.7,
    SAGE Full: 100.0, GAT: 45.1, GAT Fast: 47.1, GAT Full: 98.4, GIN: 55.1, GIN Fast: 54.6, GIN Full: 100.0}
  shortest-path length, small-world: {GCN: 55.8, GCN Fast: 57.6, GCN Full: 100.0, SAGE: 36.0, SAGE Fast: 58.3,
    SAGE Full: 100.0, GAT: 55.1, GAT Fast: 57.4, GAT Full: 98.9, GIN: 57.5, GIN Fast: 57.6, GIN Full: 96.4}
  shortest-path length, enzymes: {GCN: 55.7, GCN Fast: 55.3, GCN Full: 99.4, SAGE: 55.0, SAGE Fast: 55.1,
    SAGE Full: 100.0, GAT: 55.6, GAT Fast: 54.5, GAT Full: 96.3, GIN: 54.1, GIN Fast: 55.6, GIN Full: 100.0}
  shortest-path length, proteins: {GCN: 72.2, GCN Fast: 72.2, GCN Full: 99.8, SAGE: 72.2, SAGE Fast: 72.2,
    SAGE Full: 100.0, GAT: 72.2, GAT Fast: 72.2, GAT Full: 99.3, GIN: 72.2, GIN Fast: 72.2, GIN Full: 100.0}
  graph clustering, scale-free: {GCN: 27.0, GCN Fast: 82.3, GCN Full: 83.0, SAGE: 4.7, SAGE Fast: 82.7,
    SAGE Full: 24.7, GAT: 12.7, GAT Fast: 62.0, GAT Full: 4.7, GIN: 28.0, GIN Fast: 73.0, GIN Full: 27.3}
  graph clustering, small-world: {GCN: 43.3, GCN Fast: 85.0, GCN Full: 87.7, SAGE: 7.7, SAGE Fast: 81.0,
    SAGE Full: 25.0, GAT: 9.3, GAT Fast: 80.0, GAT Full: 6.7, GIN: 45.3, GIN Fast: 84.0, GIN Full: 49.0}
