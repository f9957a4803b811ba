"""Classifiers fitted to frozen embeddings."""

from graphbench.tasks.probes.base import Probe, Question

__all__ = ["Probe", "Question"]
