defaults:
  - /shared/budget@_here_
  - _self_

_target_: graphbench.tasks.link.LinkPrediction
test: 0.1           # shares of the edges
validation: 0.05
supervision: 0.0    # share of the training edges hidden as well, to be the only labels; 0 is none
candidates: 49      # false tails that MRR ranks each test edge among
negatives: 2        # random tails for each training edge
keep_head: true     # false gives those a random head too
batch_size: 2048    # training edges a step
most_scored: 10000  # edges in each of validation and test
