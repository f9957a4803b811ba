"""Several labels an item, each of which is 0, 1 or a gap (NaN)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from graphbench.errors import GraphbenchError
from graphbench.tasks import metrics
from graphbench.tasks.kinds.base import Examples, LabelKind
from graphbench.tasks.metrics import Metric

SMALLEST_STRATUM = 5


@dataclass(frozen=True)
class MultiLabel(LabelKind):
    """Its scores are probabilities."""

    name, output, baseline = "multi", "sigmoid", "frequency"

    def loss(self, outputs: Tensor, labels: Tensor) -> Tensor:
        known = (~labels.isnan()).to(outputs)
        return cross_entropy(outputs, labels.nan_to_num(), known, reduction="sum") / known.sum()

    def summed_loss(self, splits: Sequence[Examples], rows: Tensor) -> Callable[[Tensor], Tensor]:
        targets, weights = self.spread(splits, rows)
        return lambda outputs: cross_entropy(outputs, targets, weights, reduction="sum")

    def metrics(self, labels: Tensor, balanced: bool = False) -> dict[str, Metric]:
        return {
            "auroc": partial(metrics.mean_over_labels, metrics.auroc),
            "ap": partial(metrics.mean_over_labels, metrics.average_precision),
            "micro_f1": partial(metrics.multi_label_f1, pooled=True),
            "macro_f1": partial(metrics.multi_label_f1, pooled=False),
        }

    def strata(self, labels: Tensor) -> Tensor:
        """An item's rarest label. Items with none, and strata too small to split, make one."""
        has = labels == 1
        rarest = torch.where(has, has.sum(0).float(), torch.inf).argmin(1)
        strata = torch.where(has.any(1), 1 + rarest, 0)
        return torch.where(strata.bincount()[strata] < SMALLEST_STRATUM, 0, strata)

    def constant(self, labels: Tensor) -> np.ndarray:
        return labels.nanmean(0).nan_to_num().numpy()

    def require_enough(self, labels: Tensor, smallest: int, where: str) -> None:
        if not (torch.minimum((labels == 1).sum(0), (labels == 0).sum(0)) >= 2).any():
            raise GraphbenchError(
                f"{where}: no label has two items with it and two without it. Label more items."
            )
