defaults:
  - /shared/property@_here_
  - _self_

_target_: graphbench.tasks.properties.GraphClustering
bins: 10
