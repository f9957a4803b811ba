_target_: graphbench.objectives.dgi.DGI
