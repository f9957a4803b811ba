"""What a task is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import ClassVar, Self

import torch
from torch import Tensor

from graphbench.data import Network
from graphbench.encoders import Encoder
from graphbench.features import Inputs
from graphbench.graph import Graph
from graphbench.tasks.measurement import Scores, collect
from graphbench.tasks.probes import Probe
from graphbench.tasks.trial import Trial, fit_frozen


class Problem:
    """A task on one target under one seed. Every method of that seed gets the same one."""

    graph: Graph  # all that encoders may see of the target
    seed: int
    hidden: Tensor  # [2, n]: the pairs that were taken out of it, where there are any

    def to(self, device: torch.device) -> Self:
        """Only the graph moves; labels and splits stay on the CPU."""
        moved = copy(self)
        moved.graph = self.graph.to(device)
        return moved

    def visible(self, source: Network) -> Graph:
        """All that pre-training may see of a source."""
        return source.graph

    def trials(self, inputs: Inputs) -> Sequence[Trial]:
        """The splits, for training by gradient."""
        raise NotImplementedError

    def evaluate(self, encoder: Encoder, inputs: Inputs, probe: Probe) -> Scores:
        """Scores a frozen encoder."""
        return collect(
            fit_frozen(trial, encoder, probe, self.seed) for trial in self.trials(inputs)
        )

    def baselines(self, probe: Probe) -> dict[str, Scores]:
        """Scores that need no encoder, by name."""
        return {}

    def notes(self) -> list[str]:
        """What a reader must know about the protocol, a line each."""
        return []


class Task(ABC):
    # "any" probe; only one that is a "network", trained as the task's head; or "none".
    probes: ClassVar[str] = "any"
    has_loss: ClassVar[bool] = True
    learns_on_source: ClassVar[bool] = False  # whether `pose` needs the sources
    # Whether a seed's values are folds of one cross-validation, which give an interval themselves.
    has_folds: ClassVar[bool] = False
    batches_graphs: ClassVar[bool] = False  # whether a step of fine-tuning takes whole graphs

    @abstractmethod
    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem: ...
