"""Means, intervals and paired tests."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit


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
