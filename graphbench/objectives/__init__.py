"""Pre-training objectives, one file a loss."""

from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch

__all__ = ["Batch", "Objective"]
