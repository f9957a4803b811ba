defaults:
  - /shared/stack@_here_
  - _self_

_target_: graphbench.encoders.poly.Poly
order: 2  # the polynomial's degree: hops a layer
