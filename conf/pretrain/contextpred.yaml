defaults:
  - _self_
  - optional /preset/batches@_here_: ${preset}

_target_: graphbench.objectives.contextpred.ContextPred
inner: 1  # exclusive
anchor_radius: 2
outer: 3
fanout: 3
negatives: 1
width: 32  # of the context's GNN
batch_size: 256
