"""What a kind of label is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from torch import Tensor

from graphbench.tasks.heads import Output
from graphbench.tasks.metrics import Metric


@dataclass(frozen=True)
class Examples:
    """All that a probe learns from in one split."""

    rows: Tensor
    labels: Tensor  # of those rows


@dataclass(frozen=True)
class LabelKind(ABC):
    """Its methods take `labels` as the values of some labelled items, with one row each."""

    output: ClassVar[Output]  # what turns a network's last layer into scores
    baseline: ClassVar[str]  # the name of the best constant answer

    names: tuple[str, ...]  # one for each column of scores

    @abstractmethod
    def loss(self, outputs: Tensor, labels: Tensor) -> Tensor:
        """The mean over [items, names] outputs of a network."""

    @abstractmethod
    def summed_loss(self, splits: Sequence[Examples], rows: Tensor) -> Callable[[Tensor], Tensor]:
        """`loss`, summed over one network a split, whose outputs are [splits, names, rows]."""

    @abstractmethod
    def metrics(self, labels: Tensor, balanced: bool = False) -> dict[str, Metric]:
        """Those that suit such labels, with the leading one first. Higher is better there."""

    @abstractmethod
    def strata(self, labels: Tensor) -> Tensor:
        """A group for each item, of which every part of a split should get its share."""

    @abstractmethod
    def constant(self, labels: Tensor) -> np.ndarray:
        """The row of scores that is best with no inputs."""

    @abstractmethod
    def require_enough(self, labels: Tensor, smallest: int, where: str) -> None:
        """Refuses labels that cannot be split with `smallest` items of each stratum."""
