# The settings that every GNN encoder has.
defaults:
  - _self_
  - optional /preset/stack@_here_: ${preset}
  - optional /preset/by-recipe@_here_: ${recipe}/stack

width: 32
depth: 2
last_width: null         # of the last layer; null is the same as the others
norm: batch             # batch, layer or none
activation: relu  # relu, prelu, elu or none
plain_last: false  # no normalisation or activation after the last layer
dropout: 0.0             # on each layer's input
skip: false              # add each layer's input to its output
input_layer: false       # a linear map before the first layer
input_norm: false        # normalise and activate its output, which turns constant inputs to zero
global_embedding: false  # feed the graph's mean state back into each layer
output: last  # last; layers joins them all; all adds the inputs too
pooling: sum             # nodes to graphs: sum, mean or max
unit_length: false       # scale each node's output to length 1
id_gnn: none             # fast adds closed-walk counts; full marks each node in its ego network
id_walks: 4              # the longest walk that id_gnn=fast counts
id_scale: normalised     # of those counts: a random walk's chance to return, as in the authors' code; or log
pairing: product         # two nodes' rows to their pair's: product or concat
direction: none          # both gives incoming and outgoing neighbours their own weights (Dir-GNN)
edge_weight: null        # an edge column of numbers, or count
edge_attributes: null    # a list of such columns, or of COLUMN.CATEGORY; for gin and gat
