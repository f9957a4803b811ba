defaults:
  - /shared/stack@_here_
  - _self_

_target_: graphbench.encoders.sage.SAGE
aggregation: mean  # sum, mean or max
