# Has no weights, so it goes with pretrain=none.
defaults:
  - _self_
  - optional /preset/wl@_here_: ${preset}

_target_: graphbench.encoders.wl.WL
depth: 3         # rounds of refinement
width: 512  # colours kept
normalise: true  # rows of length 1
