# Later groups may set the defaults of earlier ones. What you type always wins.
defaults:
  - _self_
  - optional preset/pretrain@pretrain: ${preset}
  - features: degree
  - encoder: gin
  - pretrain: egi
  - task: node
  - probe: linear
  - transfer: direct
  - preset: default
  - data: synthetic
  - command: run
  - recipe: null
  - experiment: null
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

seed: 0              # the first seed
seeds: null          # how many; null is 10, 2 on a large graph, and 1 with folds or when seed is swept
out: null            # this run's folder; null is a new one under outputs/
store: outputs/store # encoders and results that later runs reuse; null keeps none
controls: true       # also score the untrained encoder, the features alone and a shallow model
tune: []             # in a sweep, the keys to choose on validation data within each split
corpus: null         # mixture pre-trains on generated graphs of many families, not on data.source
checkpoint: null     # a saved encoder to use instead of pre-training
device: auto         # auto, cpu or cuda
backend: auto        # auto, dgl or torch
workers: null        # processes that share the seeds or folds; null is one a core
threads: null        # threads a worker; null is 1, or every core on a large graph
dry_run: false       # check every job, count those already in the store, and stop
tensorboard: false   # also write the training curves for TensorBoard

# The schedule of every objective, unless its own file says otherwise.
pretrain:
  epochs: 100
  lr: 0.01
  weight_decay: 0.0
  lr_decay: none     # cosine, or halving every 50 epochs
  patience: 20       # keep the epoch with the lowest loss; null keeps the last
  batch_size: null   # nodes scored a step; null is all of them
  max_batches: 8     # the most steps in an epoch
  sampling: auto     # neighbour sampling: auto is above 50,000 nodes or 1M edges; always; never

hydra:
  output_subdir: null
  job:
    chdir: false
  sweep:
    subdir: .
