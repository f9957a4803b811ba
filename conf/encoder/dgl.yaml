defaults:
  - /shared/stack@_here_
  - _self_

_target_: graphbench.encoders.dgl_layer.DGLEncoder
layer: GraphConv  # a convolution in dgl.nn
arguments: {}     # beyond the two widths, such as +encoder.arguments.num_heads=4
loops: true       # add a loop at each node, as most of DGL's layers expect
