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
from graphbench.tasks.measurement import Measurement, Scores
from graphbench.tasks.predictor import Predictor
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

    def withheld(self, level: str) -> Tensor | None:
        """The target's nodes or graphs whose labels a source must not give away."""
        return None

    def with_one_split(self) -> "Problem":
        """For a source that shares items with the target: other splits would train on its tests."""
        return self

    def trials(self, inputs: Inputs) -> Sequence[Trial]:
        """The splits, for training by gradient."""
        raise NotImplementedError

    def fit_probe(self, encoder: Encoder, inputs: Inputs, probe: Probe) -> list[Predictor]:
        """For each split, a head on a frozen encoder."""
        return [fit_frozen(trial, encoder, probe, self.seed) for trial in self.trials(inputs)]

    def score(self, predictors: Sequence[Predictor]) -> Scores:
        """Each split's predictor on its test items."""
        raise NotImplementedError

    def on_validation(self) -> "Problem":
        """The same problem, with each split's validation items in place of its test items."""
        raise NotImplementedError

    def leading_scores(self, predictors: Sequence[Predictor]) -> list[Measurement]:
        """For each split, the score that settings are chosen by. Higher is better."""
        return next(iter(self.score(predictors).values()))

    def baselines(self, probe: Probe) -> dict[str, Scores]:
        """Scores that need no encoder, by name."""
        return {}

    def notes(self) -> list[str]:
        """What a reader must know about the protocol, a line each."""
        return []


class Task(ABC):
    # "any" probe; only one that is a "network", trained as the task's head; or "none".
    probes: ClassVar[str] = "any"
    has_loss: ClassVar[bool] = True  # and so has validation items too
    learns_on_source: ClassVar[bool] = False  # whether `pose` needs the sources
    # Whether a seed's values are folds of one cross-validation, which give an interval themselves.
    has_folds: ClassVar[bool] = False
    batches_graphs: ClassVar[bool] = False  # whether a step of fine-tuning takes whole graphs

    @abstractmethod
    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem: ...

    def cross_validates(self, target: Network) -> bool:
        """`has_folds`, unless the target is split in another way."""
        return self.has_folds

    def unused(self) -> dict[str, str]:
        """The keys that have no effect under this task, each with the reason."""
        unused = {}
        if self.probes == "none":
            unused["probe"] = "this task has no probe"
        if self.batches_graphs:
            unused["transfer.sampling"] = "this task is fine-tuned on batches of whole graphs"
        return unused
