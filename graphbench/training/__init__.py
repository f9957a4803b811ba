"""The one optimisation loop, and the spreading of independent work over cores."""

from graphbench.training.loop import Schedule, train

__all__ = ["Schedule", "train"]
