# No weights: each node's inputs beside their means over its neighbours, one to `hops` steps away.
_target_: graphbench.encoders.means.Means
hops: 2
pooling: mean
