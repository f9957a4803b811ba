pagerank:
  _target_: graphbench.features.structure.PageRank
  damping: 0.85
