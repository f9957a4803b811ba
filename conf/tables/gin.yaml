title: 'GIN, Table 1: graph classification by 10-fold cross-validation (accuracy, %)'
source: Xu et al., ICLR 2019, arXiv 1810.00826, Table 1, as other papers quote it; unverified cells are
  left out.
minutes: 9
finding: >
  Under the paper's protocol GIN reproduces within three points on IMDB-B, IMDB-M, MUTAG, PTC and
  NCI1, and GIN-0 on PROTEINS too. That protocol is worth up to six points over a real test set.
  Sums beat the mean and the maximum on MUTAG and NCI1, as in the paper, though our mean is 11
  points lower on MUTAG. RDT-B and COLLAB do not reproduce in four epochs. On RDT-B every column is
  level with the mean and the maximum, which see little but a graph's size there. WL is within three
  points of the published figures.
notes: ['The plain columns have a real test set. The paper has none: it reports the best epoch of the
    fold-averaged validation curve.', 'Reduced budget: no grid, and 30 epochs (NCI1 20, RDT-B and COLLAB 4) against the paper''s 350.']
common: [transfer.epochs=30]
quick: [transfer.epochs=5]
columns:
  GIN-0: [experiment=gin, encoder.learn_epsilon=false]
  GIN-0 (paper's protocol):
    overrides: [experiment=gin, encoder.learn_epsilon=false]
    best_epoch: true
  GIN-eps: [experiment=gin, encoder.learn_epsilon=true]
  GIN-eps (paper's protocol):
    overrides: [experiment=gin, encoder.learn_epsilon=true]
    best_epoch: true
  mean: [experiment=gin, encoder.aggregation=mean, encoder.mlp_layers=1]
  mean (paper's protocol):
    overrides: [experiment=gin, encoder.aggregation=mean, encoder.mlp_layers=1]
    best_epoch: true
  max: [experiment=gin, encoder.aggregation=max, encoder.mlp_layers=1]
  max (paper's protocol):
    overrides: [experiment=gin, encoder.aggregation=max, encoder.mlp_layers=1]
    best_epoch: true
  WL subtree: [experiment=wl]
rows:
  IMDB-B:
    overrides: [data=imdb-binary]
  IMDB-M:
    overrides: [data=imdb-multi]
    quick: false
  RDT-B:
    overrides: [data=reddit-binary, transfer.epochs=4, features=constant]
    quick: false
  RDT-M5K: {no_data: true}
  COLLAB:
    overrides: [data=collab, transfer.epochs=4]
    quick: false
  MUTAG:
    overrides: [data=mutag]
  PROTEINS:
    overrides: [data=proteins]
  PTC:
    overrides: [data=ptc]
  NCI1:
    overrides: [data=nci1, transfer.epochs=20]
    quick: false
paper:
  IMDB-B: {GIN-0 (paper's protocol): 75.1, GIN-eps (paper's protocol): 74.3, mean (paper's protocol): 74.0,
    max (paper's protocol): 72.3, WL subtree: 73.8}
  IMDB-M: {GIN-0 (paper's protocol): 52.3, GIN-eps (paper's protocol): 52.1, mean (paper's protocol): 51.9,
    max (paper's protocol): 50.9}
  RDT-B: {GIN-0 (paper's protocol): 92.4}
  RDT-M5K: {GIN-0 (paper's protocol): 57.5}
  COLLAB: {GIN-0 (paper's protocol): 80.2, GIN-eps (paper's protocol): 80.1, mean (paper's protocol): 79.0}
  MUTAG: {GIN-0 (paper's protocol): 89.4, GIN-eps (paper's protocol): 89.0, mean (paper's protocol): 85.6,
    max (paper's protocol): 85.1, WL subtree: 90.4}
  PROTEINS: {GIN-0 (paper's protocol): 76.2, WL subtree: 75.0}
  PTC: {GIN-0 (paper's protocol): 64.6, GIN-eps (paper's protocol): 63.7, mean (paper's protocol): 64.2,
    max (paper's protocol): 63.9, WL subtree: 59.9}
  NCI1: {GIN-0 (paper's protocol): 82.7, GIN-eps (paper's protocol): 82.7, mean (paper's protocol): 80.2,
    max (paper's protocol): 77.7, WL subtree: 86.0}
