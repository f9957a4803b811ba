# Direction, repeats, values and times of each node's edges. A graph with none gets no columns.
flows:
  _target_: graphbench.features.flows.Flows
