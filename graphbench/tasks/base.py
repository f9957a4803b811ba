"""What a task is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from copy import copy
from typing import ClassVar, Self

import torch

from graphbench.data import Network
from graphbench.encoders import Encoder
from graphbench.graph import Graph, Rows
from graphbench.tasks.probes import Probe

# For each metric, one value a split or fold. The first metric is the headline.
Scores = dict[str, list[float]]


class Problem(ABC):
    """A task on one target under one seed. Every method of that seed gets the same one."""

    graph: Graph  # all that encoders may see of the target

    def to(self, device: torch.device) -> Self:
        """Only the graph moves; labels and splits stay on the CPU."""
        moved = copy(self)
        moved.graph = self.graph.to(device)
        return moved

    def visible(self, source: Network) -> Graph:
        """All that pre-training may see of a source."""
        return source.graph

    @abstractmethod
    def evaluate(self, encoder: Encoder, x: Rows, probe: Probe) -> Scores:
        """Scores a frozen encoder."""

    def baselines(self, probe: Probe) -> dict[str, Scores]:
        """Scores that need no encoder, by name."""
        return {}

    def notes(self) -> list[str]:
        """What a reader must know about the protocol, a line each."""
        return []


class Task(ABC):
    uses_probe: ClassVar[bool] = True
    # Whether a seed's values are folds of one cross-validation, which give an interval themselves.
    has_folds: ClassVar[bool] = False

    @abstractmethod
    def pose(self, target: Network, seed: int) -> Problem: ...


def collect(splits: Iterable[dict[str, float]]) -> Scores:
    scores: Scores = {}
    for split in splits:
        for metric, value in split.items():
            scores.setdefault(metric, []).append(value)
    return scores
