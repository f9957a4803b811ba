"""Tasks: each owns its split, head, loss and metrics, and alone sees labels."""

from graphbench.tasks.base import Problem, Scores, Task

__all__ = ["Problem", "Scores", "Task"]
