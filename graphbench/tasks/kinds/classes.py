"""One class an item."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.tasks import metrics
from graphbench.tasks.kinds.base import Examples, LabelKind
from graphbench.tasks.metrics import Metric

UNBALANCED_RATIO = 1.5  # of the largest class to the smallest
DOMINANT_SHARE = 0.75  # from which accuracy says too little to lead


@dataclass(frozen=True)
class Classes(LabelKind):
    name, output, baseline = "classes", "log_softmax", "majority"

    def loss(self, outputs: Tensor, labels: Tensor) -> Tensor:
        return F.cross_entropy(outputs, labels)

    def summed_loss(self, splits: Sequence[Examples], rows: Tensor) -> Callable[[Tensor], Tensor]:
        weights = torch.zeros(len(splits), len(self.names), len(rows))
        for weight, split in zip(weights, splits, strict=True):
            weight[split.labels, torch.searchsorted(rows.cpu(), split.rows)] = -1 / len(split.rows)
        flat = weights.flatten().to(rows.device)
        return lambda outputs: outputs.log_softmax(1).flatten() @ flat

    def metrics(self, labels: Tensor, balanced: bool = False) -> dict[str, Metric]:
        """`balanced` says that training had equally many of each class."""
        counts = self.constant(labels)
        ap = partial(metrics.rare_average_precision, commonest=int(counts.argmax()))
        ranking: dict[str, Metric] = {"auroc": metrics.macro_auroc, "ap": ap}
        f1, accuracy = {"macro_f1": metrics.macro_f1}, {"accuracy": metrics.accuracy}
        if balanced:
            return {**ranking, **f1, "balanced_micro_f1": metrics.balanced_micro_f1}
        if counts.max() >= DOMINANT_SHARE * counts.sum():
            return {**ranking, **f1, **accuracy}
        if counts.max() > UNBALANCED_RATIO * counts[counts > 0].min():
            return {**accuracy, **f1, **ranking}
        return {**accuracy}

    def strata(self, labels: Tensor) -> Tensor:
        return labels

    def constant(self, labels: Tensor) -> np.ndarray:
        return np.bincount(labels, minlength=len(self.names))

    def require_enough(self, labels: Tensor, smallest: int, where: str) -> None:
        counts = self.constant(labels)
        if np.count_nonzero(counts) < 2:
            raise GraphbenchError(
                f"{where}: every label is the same. Classifying needs two classes."
            )
        sizes = zip(self.names, counts, strict=True)
        if small := [f"'{name}' has {count}" for name, count in sizes if 0 < count < smallest]:
            listed = ", ".join(small[:5]) + (
                f" and {len(small) - 5} more" if len(small) > 5 else ""
            )
            raise GraphbenchError(
                f"{where}: a class needs {smallest} labelled items to be split, but {listed}. "
                "Merge such classes or leave their labels empty."
            )
