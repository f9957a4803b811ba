_target_: graphbench.transfer.direct.Direct
batch_norm: target  # whose statistics BatchNorm uses: target or source
