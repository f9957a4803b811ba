defaults:
  - /shared/stack@_here_
  - _self_
  - optional /preset/gin@_here_: ${preset}
  - optional /preset/by-experiment@_here_: ${experiment}/gin

_target_: graphbench.encoders.gin.GIN
epsilon: 1.0        # EGI's code adds a loop to each node, which amounts to this
learn_epsilon: true
aggregation: sum    # sum, mean or max
self_loops: false   # take the mean or max over the node and its neighbours together
mlp_layers: 1
# A norm and ReLU end the MLP, ahead of the stack's own, as in EGI's code.
double_norm: true
