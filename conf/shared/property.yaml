defaults:
  - budget@_here_
  - _self_

test: 0.2        # of the graphs
validation: 0.1  # of the rest
batch_size: 32   # graphs a step of fine-tuning
