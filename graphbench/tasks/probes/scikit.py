"""What the probes from scikit-learn share. Whatever they tune, they tune on the training rows."""

import warnings
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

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


@dataclass(frozen=True)
class PerLabel(Head):
    """Each label's probability, from a head of its own for the classes 0 and 1."""

    heads: list[Head]
    logits: bool  # whether they give logits, rather than votes

    def __call__(self, z: Tensor) -> Tensor:
        scores = torch.stack([head(z).double() for head in self.heads], dim=1)
        return (scores.softmax(2) if self.logits else scores / scores.sum(2, keepdim=True))[..., 1]


class ScikitProbe(Probe):
    gives_logits: ClassVar[bool] = True  # of its classifier, which else gives votes

    @abstractmethod
    def classifier(self, rows: Any, labels: np.ndarray) -> Head:
        """For the classes 0..k-1, all of which occur among the labels."""

    @abstractmethod
    def regressor(self, rows: Any, numbers: np.ndarray) -> Head:
        """For standardised numbers."""

    def multi_label(self, rows: Any, labels: np.ndarray) -> Head:
        """For [rows, labels] of 0, 1 and NaN. It gives probabilities."""
        return per_label(self.classifier, rows, labels, self.gives_logits)

    def matrix(self, z: Tensor) -> Any:
        return z.cpu().numpy()

    def scale_of(self, rows: Any) -> tuple[np.ndarray, np.ndarray] | None:
        """What to subtract from each column and what to divide it by, if anything."""
        return None

    def fit_targets(self, z: Tensor, splits: Sequence[Examples], kind: LabelKind) -> list[Head]:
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
            return self._on_scaled(rows, labels, kind)
        shift, scale = scaling
        head = self._on_scaled((rows - shift if shift.any() else rows) / scale, labels, kind)
        return Scaled(torch.from_numpy(shift), torch.from_numpy(scale), head)

    def _on_scaled(self, rows: Any, labels: Tensor, kind: LabelKind) -> Head:
        if kind.name == "classes":
            return self._on_present_classes(rows, labels, kind)
        learn = self.regressor if kind.name == "numbers" else self.multi_label
        return learn(rows, labels.double().numpy())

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


def per_label(
    classifier: Callable[[Any, np.ndarray], Head], rows: Any, labels: np.ndarray, logits: bool
) -> Head:
    heads = []
    for column in labels.T:
        known = np.flatnonzero(~np.isnan(column))
        truth = column[known].astype(int)
        if 0 < truth.sum() < len(truth):
            heads.append(classifier(rows[known], truth))
        else:
            votes = torch.eye(2)[int(truth.any())]
            bias = NEVER * (1 - votes) if logits else votes
            heads.append(Layers([torch.zeros(2, rows.shape[1])], [bias]))
    return PerLabel(heads, logits)


def inner_folds(labels: np.ndarray, folds: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Stratified, with every class in each training part. Empty if there are too few rows."""
    from sklearn.model_selection import StratifiedKFold

    if labels.dtype.kind == "f":  # numbers have no classes
        labels = np.zeros(len(labels), int)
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
