"""One number an item."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from graphbench.data import Labels
from graphbench.errors import GraphbenchError
from graphbench.tasks import metrics
from graphbench.tasks.heads import Head, OwnScale
from graphbench.tasks.kinds.base import Examples, LabelKind
from graphbench.tasks.metrics import Metric

MOST_STRATA, SMALLEST_STRATUM = 10, 10
FEWEST = 10  # with fewer, a test part is a single item, on which R² has no value


@dataclass(frozen=True)
class Numbers(LabelKind):
    name, output, baseline = "numbers", "none", "mean"

    # Of the training labels.
    mean: float = 0
    deviation: float = 1
    lowest: float = -np.inf
    highest: float = np.inf

    def fitted(self, labels: Tensor) -> Self:
        return replace(
            self,
            mean=float(labels.mean()),
            deviation=float(labels.std(correction=0)) or 1.0,
            lowest=float(labels.min()),
            highest=float(labels.max()),
        )

    def targets(self, labels: Tensor) -> Tensor:
        return ((labels - self.mean) / self.deviation).float()

    def scoring(self, head: Head) -> Head:
        return OwnScale(head, self.mean, self.deviation, self.lowest, self.highest)

    def loss(self, outputs: Tensor, labels: Tensor) -> Tensor:
        return F.mse_loss(outputs[:, 0], labels)

    def summed_loss(self, splits: Sequence[Examples], rows: Tensor) -> Callable[[Tensor], Tensor]:
        targets, weights = self.spread(splits, rows)
        return lambda outputs: (weights * (outputs - targets).square()).sum()

    def metrics(self, labels: Tensor, balanced: bool = False) -> dict[str, Metric]:
        return {"r2": metrics.r2, "mae": metrics.mae, "rmse": metrics.rmse}

    def strata(self, labels: Tensor) -> Tensor:
        known, strata = ~labels.isnan(), torch.zeros(len(labels), dtype=torch.long)
        bins = min(max(int(known.sum()) // SMALLEST_STRATUM, 1), MOST_STRATA)
        ranks = labels[known].unique(return_inverse=True)[1]
        strata[known] = Labels.from_quantiles(ranks, bins).values
        return strata

    def constant(self, labels: Tensor) -> np.ndarray:
        return labels.mean()[None].numpy()

    def require_enough(self, labels: Tensor, smallest: int, where: str) -> None:
        if len(labels) < FEWEST:
            raise GraphbenchError(
                f"{where}: scoring numbers needs {FEWEST} labelled items, not {len(labels)}."
            )
        if labels.min() == labels.max():
            raise GraphbenchError(f"{where}: every label is the same, so nothing can be learned.")
