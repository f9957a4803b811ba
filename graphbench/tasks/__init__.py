"""Tasks: each owns its split, head, loss and metrics, and alone sees labels."""

from graphbench.tasks.base import Problem, Task
from graphbench.tasks.measurement import Scores
from graphbench.tasks.predictor import Predictor

__all__ = ["Predictor", "Problem", "Scores", "Task"]
