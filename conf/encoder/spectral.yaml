defaults:
  - /shared/stack@_here_
  - _self_

_target_: graphbench.encoders.spectral.Spectral
modes: 16  # eigenvectors kept in each component
