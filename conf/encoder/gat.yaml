defaults:
  - /shared/stack@_here_
  - _self_

_target_: graphbench.encoders.gat.GAT
heads: 4          # joined side by side, so they must divide the width
last_heads: null  # in the last layer; null is the same as the others
attention_dropout: 0.0
