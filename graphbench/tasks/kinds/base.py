"""What a kind of label is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import torch
from torch import Tensor

from graphbench.data.network import Kind
from graphbench.tasks.heads import Head, Output
from graphbench.tasks.metrics import Metric


@dataclass(frozen=True)
class Examples:
    """All that a probe learns from in one split."""

    rows: Tensor
    labels: Tensor  # of those rows


@dataclass(frozen=True)
class LabelKind(ABC):
    """Its methods take `labels` as the values of some labelled items, with one row each."""

    name: ClassVar[Kind]
    output: ClassVar[Output]  # what turns a network's last layer into scores
    baseline: ClassVar[str]  # the name of the best constant answer

    names: tuple[str, ...]  # one for each column of scores

    def fitted(self, labels: Tensor) -> Self:
        """The kind whose `targets` and `scoring` suit a split with these training labels."""
        return self

    def targets(self, labels: Tensor) -> Tensor:
        """The labels in the form that is trained on."""
        return labels

    def scoring(self, head: Head) -> Head:
        """A head that gives scores, from one that was trained on `targets`."""
        return head

    @abstractmethod
    def loss(self, outputs: Tensor, labels: Tensor) -> Tensor:
        """The mean over [items, names] outputs of a network, against `targets`."""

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

    def spread(self, splits: Sequence[Examples], rows: Tensor) -> tuple[Tensor, Tensor]:
        """Float labels as [splits, names, rows], and weights that average each split's own."""
        targets = torch.full((len(splits), len(self.names), len(rows)), torch.nan)
        for target, split in zip(targets, splits, strict=True):
            places = torch.searchsorted(rows.cpu(), split.rows)
            target[:, places] = split.labels.reshape(len(places), -1).T
        known = ~targets.isnan()
        weights = known / known.sum((1, 2), keepdim=True)
        return targets.nan_to_num().to(rows.device), weights.to(rows.device)
