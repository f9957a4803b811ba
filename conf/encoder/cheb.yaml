defaults:
  - /shared/stack@_here_
  - _self_

_target_: graphbench.encoders.cheb.Cheb
order: 2  # the polynomial's degree: hops a layer
