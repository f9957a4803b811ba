"""Models fitted to frozen embeddings."""

from graphbench.tasks.probes.base import Probe

__all__ = ["Probe"]
