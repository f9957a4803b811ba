_target_: graphbench.tasks.probes.gradient.MLPProbe
width: 32
steps: 100
lr: 0.01
weight_decay: 0.0
