"""Tasks: each owns its split, head, loss and metrics, and alone sees labels."""

from graphbench.tasks.base import Problem, Task
from graphbench.tasks.measurement import Scores

__all__ = ["Problem", "Scores", "Task"]
