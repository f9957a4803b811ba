# DDGK's cost grows with the square of a graph's size.
anchors: 8
anchor_nodes: 64
steps: 40
