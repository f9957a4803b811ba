"""What the probes from scikit-learn share. Whatever they tune, they tune on the training rows."""

import warnings
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import torch
from annotated_types import MinLen
from threadpoolctl import threadpool_limits
from torch import Tensor

from graphbench.randomness import draw_seed
from graphbench.ranges import Positive
from graphbench.tasks.heads import Head, Layers, Scaled
from graphbench.tasks.kinds import Examples, LabelKind
from graphbench.tasks.probes.base import Probe

Grid = Annotated[list[Positive], MinLen(1)]
NEVER = -1e9  # the score of a class that the training rows lack


@dataclass(frozen=True)
class SomeClasses(Head):
    """A head that was fitted on only these of so many classes."""

    present: Tensor
    classes: int
    head: Head

    def __call__(self, z: Tensor) -> Tensor:
        scores = self.head(z).double()
        return scores.new_full((len(z), self.classes), NEVER).index_copy_(1, self.present, scores)


class ScikitProbe(Probe):
    @abstractmethod
    def classifier(self, rows: Any, labels: np.ndarray) -> Head:
        """For the classes 0..k-1, all of which occur among the labels."""

    def matrix(self, z: Tensor) -> Any:
        return z.cpu().numpy()

    def scale_of(self, rows: Any) -> tuple[np.ndarray, np.ndarray] | None:
        """What to subtract from each column and what to divide it by, if anything."""
        return None

    def fit(self, z: Tensor, splits: Sequence[Examples], kind: LabelKind) -> list[Head]:
        import sklearn  # slow to import, and `embed` has no use for it

        matrix = self.matrix(z)
        with (
            threadpool_limits(
                torch.get_num_threads()
            ),  # for the libraries that were loaded just now
            sklearn.config_context(skip_parameter_validation=True),
            warnings.catch_warnings(),
        ):
            warnings.filterwarnings(
                "ignore", "The least populated class|The number of unique class"
            )
            return [self._fit(matrix[s.rows.numpy()].astype(float), s.labels, kind) for s in splits]

    def _fit(self, rows: Any, labels: Tensor, kind: LabelKind) -> Head:
        if (scaling := self.scale_of(rows)) is None:
            return self._on_present_classes(rows, labels, kind)
        shift, scale = scaling
        head = self._on_present_classes(
            (rows - shift if shift.any() else rows) / scale, labels, kind
        )
        return Scaled(torch.from_numpy(shift), torch.from_numpy(scale), head)

    def _on_present_classes(self, rows: Any, labels: Tensor, kind: LabelKind) -> Head:
        present, numbers = labels.unique(return_inverse=True)
        if len(present) == 1:
            head: Head = Layers([torch.zeros(1, rows.shape[1])], [torch.zeros(1)])
        else:
            head = self.classifier(rows, numbers.numpy())
        return SomeClasses(present, len(kind.names), head)


@dataclass(frozen=True, kw_only=True)
class StandardisingProbe(ScikitProbe):
    standardise: bool

    def scale_of(self, rows: Any) -> tuple[np.ndarray, np.ndarray] | None:
        from sklearn.preprocessing import StandardScaler

        scaler = StandardScaler().fit(rows) if self.standardise else None
        return scaler and (scaler.mean_, scaler.scale_)


def inner_folds(labels: np.ndarray, folds: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Stratified, with every class in each training part. Empty if there are too few rows."""
    from sklearn.model_selection import StratifiedKFold

    counts = np.bincount(labels)
    if counts.max() < 2:
        return []
    splitter = StratifiedKFold(min(folds, counts.max()), shuffle=True, random_state=draw_seed())
    lone = counts[labels] == 1
    parts = [
        (np.union1d(fit, np.flatnonzero(lone)), held[~lone[held]])
        for fit, held in splitter.split(labels, labels)
    ]
    return [(fit, held) for fit, held in parts if len(held)]
