defaults:
  - _self_
  - optional /preset/batches@_here_: ${preset}

_target_: graphbench.objectives.egi.EGI
hops: 2
fanout: 5        # neighbours sampled a node
width: 32        # of the discriminator
outward: false   # true leaves out loops and edges back into earlier hops, as the paper does
score: edge      # or ego: one logit an ego-graph
batch_size: 256
