_target_: graphbench.encoders.identity.Identity
pooling: sum
