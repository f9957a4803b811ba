"""Held-out predictions to scores with intervals, and to a verdict."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import torch
from torch import Tensor

from graphbench.data import Labels
from graphbench.experiment.prediction.folds import subset
from graphbench.report.quality import Quality, error_interval, share_interval
from graphbench.tasks import metrics
from graphbench.tasks.kinds import kind_of
from graphbench.tasks.measurement import Measurement, jackknife

MODEL = "model"
# Folds share their training items, so their errors are not independent (Bates et al., 2023).
OVERLAP = 1.25


@dataclass(frozen=True)
class Scoring:
    labels: Labels  # of the scored items alone
    units: np.ndarray  # items that belong together share a number
    unlabelled: int  # the items whose true score the interval should hold

    @classmethod
    def of(
        cls, labels: Labels, items: Tensor, unlabelled: int, groups: Tensor | None = None
    ) -> Self:
        """For these items, of all that `labels` and `groups` cover."""
        units = np.arange(len(items)) if groups is None else groups[items].numpy()
        return cls(subset(labels, items), units, unlabelled)

    @cached_property
    def metrics(self) -> dict[str, metrics.Metric]:
        found = kind_of(self.labels).metrics(self.labels.values)
        if self.labels.kind == "classes":
            found |= {"macro_f1": metrics.macro_f1, "auroc": metrics.macro_auroc}
        return found

    def __call__(self, model: str, predicted: np.ndarray) -> list[Quality]:
        truth = self.labels.values.numpy()

        def on(rows: np.ndarray | slice) -> dict[str, float]:
            return {name: each(predicted[rows], truth[rows]) for name, each in self.metrics.items()}

        return [
            Quality(model, name, each.value, *self._interval(name, each))
            for name, each in jackknife(on, self.units, 1).items()
            if not np.isnan(each.value)
        ]

    def constant(self) -> list[Quality]:
        kind = kind_of(self.labels)
        row = kind.constant(self.labels.values)
        return self(kind.baseline, np.tile(row, (len(self.units), 1)))

    def _interval(self, name: str, measured: Measurement) -> tuple[float, float]:
        # A score on few unlabelled items is itself a matter of luck.
        wider = OVERLAP * (1 + min(len(self.units) / max(self.unlabelled, 1), 1))
        variance, freedom = wider * measured.variance, measured.freedom
        if self.labels.kind != "numbers":
            return share_interval(measured.value, variance, freedom, self._items(name) / wider)
        if not measured.errors:
            variance = np.inf
        if name != "r2":
            return error_interval(measured.value, variance, freedom)
        low, high = error_interval(1 - measured.value, variance, freedom)
        return 1 - high, 1 - low

    def _items(self, name: str) -> float:
        """The most independent trials that the metric can be worth."""
        counts = self.labels.counts.double()
        if self.labels.kind == "multi":
            counts = torch.minimum(counts, len(self.units) - counts)
        counts = counts[counts > 0]
        if name in ("accuracy", "micro_f1"):
            return len(self.units)
        # A mean over the classes is as uncertain as its rarest ones.
        trials = len(counts) ** 2 / float((1 / counts).sum())
        if name == "ap" and self.labels.kind == "classes":
            return trials / 4
        return min(trials, len(self.units)) if self.labels.kind == "classes" else trials


def learned_nothing(scores: list[Quality]) -> bool:
    """Whether the model's interval reaches down to chance."""
    chance = {"auroc": 0.5, "r2": 0.0}
    return not any(
        s.low > chance[s.metric] for s in scores if s.model == MODEL and s.metric in chance
    )
