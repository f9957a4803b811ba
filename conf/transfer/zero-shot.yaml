# The source's head on a target whose labels are used only for scoring. Needs pretrain=supervised.
_target_: graphbench.transfer.zero_shot.ZeroShot
batch_norm: target  # whose statistics BatchNorm uses: target or source
