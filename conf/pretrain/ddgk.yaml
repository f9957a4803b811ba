defaults:
  - _self_
  - optional /preset/by-data@_here_: ${data}/ddgk

_target_: graphbench.objectives.ddgk.DDGK
anchors: 16  # the width of the embedding
anchor_nodes: 128  # larger graphs are not drawn as anchors
encoder_steps: 600    # to fit an anchor's encoder
balanced: true        # weigh its edges and non-edges equally; without, over half learn no edge
steps: 100  # to align a graph with an anchor
step_size: 0.01       # Adam's rate in both
node_weight: 1.0      # of the loss on node labels, which are the inputs
edge_weight: 1.0      # of the loss on edge labels, where the data has them
label_scale: pairs    # label losses are a mean over node pairs, as the edge loss is, or over nodes
# structure is the mean cross-entropy over node pairs. loss adds the label losses to that, as the
# released code does. edges is the paper's sum over the true edges, which mostly counts them.
score: loss
subtract_self: false  # take off each anchor's divergence from itself, as the paper does
symmetric: false      # add the divergence in the other direction
ego_hops: 1           # a node's item is its ego-graph, cut to ego_nodes
ego_nodes: 12
ego_steps: 100        # to align an ego-graph, or any item of a GNN's sample
sample: 256           # items whose divergences a GNN learns
megabytes: 12         # for one batch of pairs; small enough to stay in the cache
