# As zero-shot, with the head fitted again to its own predictions on the target.
_target_: graphbench.transfer.zero_shot.SelfTrain
batch_norm: target    # whose statistics BatchNorm uses: target or source
rounds: 4
target_labels: false  # also learn from the target's training labels
