_target_: graphbench.objectives.maskgnn.MaskGNN
rate: 0.15
