# Has no weights, so it goes with pretrain=none.
_target_: graphbench.encoders.wl.WL
depth: 3         # rounds of refinement
width: ${oc.select:prefer.colours,512}  # colours kept
normalise: true  # rows of length 1
