defaults:
  - _self_
  - optional /preset/attributes@attributes: ${preset}
  - optional /preset/by-experiment@attributes: ${experiment}/attributes

attributes:
  _target_: graphbench.features.attributes.Attributes
  # none; rows makes each node's values sum to 1; columns standardises each within the graph;
  # auto standardises by the source's statistics, but only rescales columns that are mostly zero
  scaling: none
