defaults:
  - /shared/property@_here_
  - _self_

_target_: graphbench.tasks.properties.ShortestPath
longest: 4    # longer distances share this class
starts: 2     # random nodes a graph
partners: 32  # random nodes paired with each
