"""Pre-training, and the ways of taking its result to a target."""

from graphbench.transfer.base import Transfer
from graphbench.transfer.pretraining import Model, pretrain

__all__ = ["Model", "Transfer", "pretrain"]
