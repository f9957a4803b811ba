"""Telling from its curve that a pre-training learned nothing."""

import numpy as np

from graphbench.experiment.checkpoint import Checkpoint
from graphbench.transfer import Model

LEAST_FALL = 0.02  # of the loss
CHANCE_MARGIN = 0.01
WINDOW = 5  # epochs, so that one lucky sample does not count as learning


def stalled_notes(checkpoint: Checkpoint, model: Model) -> list[str]:
    """`model` is one of the same settings, trained or not."""
    losses = [row["loss"] for row in checkpoint.curve]
    if model.objective is None or len(losses) <= WINDOW:  # too short a curve to tell by
        return []
    lowest = np.convolve(losses, np.ones(WINDOW) / WINDOW, "valid").min()
    chance = model.objective.chance_loss
    if chance is not None and lowest > chance - CHANCE_MARGIN:
        cause = "stayed at that of guessing"
    elif losses[0] - lowest <= LEAST_FALL * abs(losses[0]):
        cause = f"fell by less than {LEAST_FALL:.0%}"
    else:
        return []
    name = checkpoint.model_settings.pretrain["_name_"]
    return [
        f"PRE-TRAINING LEARNED NOTHING: under at least one seed, the loss of {name} on "
        f"{checkpoint.source} {cause}. Try other features, pretrain.lr or pretrain.epochs."
    ]
