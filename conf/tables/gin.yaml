title: 'GIN, Table 1: graph classification by 10-fold cross-validation (accuracy, %)'
source: Xu et al., ICLR 2019, arXiv 1810.00826, Table 1, as other papers quote it; unverified cells are left out.
minutes: 10
verdict: GIN-0 reproduces on all eight sets
finding: >
  At the paper's 17,500 steps and under its protocol, GIN-0 is within two points of the published
  figure on all eight sets that we hold. That is with one point of its grid: a batch of 32, dropout
  0.5, and 64 units on the social sets or 32 on the others. RDT-B needs that long: it scores 72
  after 500 steps.


  The other columns have had only the default budget, at which the mean and the maximum are up to
  six points short. At that budget the paper's protocol is worth up to six points over a real test
  set. Sums beat the mean and the maximum on MUTAG and NCI1, as in the paper. WL is within three
  points of the published figures.
notes:
  - >-
    The plain columns have a real test set. The paper has none: it reports the best epoch of the
    fold-averaged validation curve. At the default budget both columns come from one run, which
    trains on 81% of the graphs. At the full budget the paper's protocol has its own, on 90%.
  - Dropout acts on the pooled states, and in the authors' code on each layer's logits.
common: [task.steps=50, task.batch_size=32, transfer.epochs=10, transfer.head_dropout=0]
quick: [transfer.epochs=1]
full: [transfer.epochs=350, transfer.lr_decay=halving, task.first_folds=null]
budgets:
  default: 500 steps (MUTAG and NCI1 1,500) at one point of the grid, and three folds of RDT-B and COLLAB.
  full: 17,500 steps, and the paper's grid of width, batch size and dropout.
methods: columns
like: GIN-0
columns:
  GIN-0: &gin-0
    overrides: [experiment=gin, encoder.learn_epsilon=false]
    full: &grid ["task.batch_size=32,128", "transfer.head_dropout=0,0.5"]
    cost: 1.5
  GIN-0 (paper's protocol):
    <<: *gin-0
    best_epoch: true
    full: &no-test-set ["task.batch_size=32,128", "transfer.head_dropout=0,0.5", task.test_set=false]
  GIN-eps: &gin-eps
    overrides: [experiment=gin, encoder.learn_epsilon=true]
    full: *grid
    cost: 2
  GIN-eps (paper's protocol): {<<: *gin-eps, best_epoch: true, full: *no-test-set}
  mean: &mean
    overrides: [experiment=gin, encoder.aggregation=mean, encoder.self_loops=true, encoder.mlp_layers=1]
    full: *grid
    cost: 1
  mean (paper's protocol): {<<: *mean, best_epoch: true, full: *no-test-set}
  max: &max
    overrides: [experiment=gin, encoder.aggregation=max, encoder.self_loops=true, encoder.mlp_layers=1]
    full: *grid
    cost: 3
  max (paper's protocol): {<<: *max, best_epoch: true, full: *no-test-set}
  WL subtree:
    overrides: [experiment=wl]
    full: ["encoder.depth=1,2,3,4,5,6", "encoder.normalise=true,false",
      "probe.c=[0.0001,0.001,0.01,0.1,1,10,100,1000]"]
    last: [encoder.width=4096]  # a row's width is GIN's
    cost: 0.1
# On the social sets the paper has 64 units and reads out the mean of a graph's nodes. Every degree
# has a column of its own. A cost is that of a batch of 32.
rows:
  IMDB-B:
    overrides: [data=imdb-binary, encoder.width=64, encoder.pooling=mean, features.degree.width=136]
    cost: 6
  IMDB-M:
    overrides: [data=imdb-multi, encoder.width=64, encoder.pooling=mean, features.degree.width=89]
    cost: 5
    quick: false
  RDT-B:
    # Counts that are scaled to length 1 are little but the one colour that every node starts with.
    overrides: [data=reddit-binary, encoder.width=64, encoder.pooling=mean, features=constant,
      task.first_folds=3, encoder.normalise=false, "probe.c=[0.0001,0.001,0.01]"]
    skip: &max-columns [max, max (paper's protocol)]  # as the paper does
    cost: 36
    quick: false
  RDT-M5K: {no_data: true}
  COLLAB:
    overrides: [data=collab, encoder.width=64, encoder.pooling=mean, features.degree.width=492,
      task.first_folds=3]
    skip: *max-columns
    cost: 21
    quick: false
  MUTAG:
    overrides: [data=mutag, transfer.epochs=30]
    full: &widths ["encoder.width=16,32"]
    cost: 5
  PROTEINS:
    overrides: [data=proteins]
    full: *widths
    cost: 8
  PTC:
    overrides: [data=ptc]
    full: *widths
    cost: 5
  NCI1:
    overrides: [data=nci1, transfer.epochs=30]
    full: *widths
    cost: 7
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
