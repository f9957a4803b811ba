"""Means, intervals and paired tests."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit


@dataclass(frozen=True)
class Summary:
    mean: float
    std: float | None  # the sample standard deviation; None for a single value
    n: int

    @property
    def interval(self) -> tuple[float, float] | None:
        """Student's 95% interval for the mean."""
        if self.std is None:
            return None
        half = float(stdtrit(self.n - 1, 0.975)) * self.std / self.n**0.5
        return self.mean - half, self.mean + half


def summarise(values: Sequence[float]) -> Summary:
    std = float(np.std(values, ddof=1)) if len(values) > 1 else None
    return Summary(float(np.mean(values)), std, len(values))


def paired_p_value(differences: Sequence[float]) -> float:
    """Of the two-sided t-test that their mean is zero."""
    summary = summarise(differences)
    if not summary.std:
        return float(summary.mean == 0)
    return float(2 * stdtr(summary.n - 1, -abs(summary.mean) * summary.n**0.5 / summary.std))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them stays within the level."""
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return stepped.clip(max=1)[order.argsort()].tolist()
