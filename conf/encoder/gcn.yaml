defaults:
  - /shared/stack@_here_
  - _self_

_target_: graphbench.encoders.gcn.GCN
