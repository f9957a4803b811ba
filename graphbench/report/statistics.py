"""Means, intervals and paired tests."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


def _half_width(error: float, freedom: float) -> float:
    """Of Student's 95% interval."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975)) * error


@dataclass(frozen=True)
class Summary:
    mean: float
    std: float | None  # the sample standard deviation; None for a single value
    n: int

    @property
    def interval(self) -> tuple[float, float] | None:
        """Student's 95% interval, for values that are independent. Scores need `estimate`."""
        if self.std is None:
            return None
        half = _half_width(self.std / self.n**0.5, self.n - 1)
        return self.mean - half, self.mean + half


def summarise(values: Sequence[float]) -> Summary:
    std = float(np.std(values, ddof=1)) if len(values) > 1 else None
    return Summary(float(np.mean(values)), std, len(values))


@dataclass(frozen=True)
class Sample:
    """One seed's scores, one a split or fold. `tasks.measurement` explains the last two."""

    values: list[float]
    errors: list[list[float]]
    test_share: float

    def defined(self) -> "Sample":
        """Without the splits on which the metric has no value, as AUROC has none with one class."""
        kept = np.flatnonzero(~np.isnan(self.values))
        values, errors = [self.values[i] for i in kept], [self.errors[i] for i in kept]
        return Sample(values, errors, self.test_share)

    def __sub__(self, other: "Sample") -> "Sample":
        errors = zip(self.errors, other.errors, strict=False)
        return Sample(
            np.subtract(self.values, other.values).tolist(),
            [np.subtract(ours, theirs).tolist() for ours, theirs in errors if ours and theirs],
            self.test_share,
        )


@dataclass(frozen=True)
class MeanEstimate:
    """A mean with its standard error, which is None where the scores cannot give one."""

    mean: float
    error: float | None = None
    freedom: float = 0  # degrees of freedom

    @property
    def interval(self) -> tuple[float, float] | None:
        """95%"""
        if self.error is None:
            return None
        half = _half_width(self.error, self.freedom)
        return self.mean - half, self.mean + half

    @property
    def p_value(self) -> float | None:
        """Of the two-sided test that the mean is zero."""
        from scipy.special import stdtr

        if self.error is None:
            return None
        return float(2 * stdtr(self.freedom, -abs(self.mean) / self.error))


def estimate(seeds: Sequence[Sample], over_folds: bool = False) -> MeanEstimate:
    """The mean score, with an error that covers the luck of the seeds and of the test items.

    More seeds average the first away, but they keep drawing from the same items. Of one test
    part's variance, the share n_test / n_train stays: the correction of Nadeau and Bengio (2003).
    """
    repeats = seeds[0].values if over_folds else [np.mean(seed.values) for seed in seeds]
    mean, count, share = float(np.mean(repeats)), len(repeats), seeds[0].test_share
    if count < 2:
        return MeanEstimate(mean)
    parts = [(float(np.var(repeats, ddof=1)) / count, count - 1)]
    if share:
        if (luck := _variance_of_a_test_part(seeds)) is None:
            return MeanEstimate(mean)
        # A few seeds may agree by chance, but drawing their splits cannot have varied by less.
        drawing = luck[0] * (1 - share) / sum(len(seed.values) for seed in seeds)
        lasting = luck[0] * share / max(1 - share, share)
        parts.append((lasting + max(drawing - parts[0][0], 0), luck[1]))
    return _combined(mean, parts)


def unpaired(one: MeanEstimate, other: MeanEstimate) -> MeanEstimate:
    """Welch's difference. Luck that the two share is counted twice, so it errs on the wide side."""
    parts = [(each.error**2, each.freedom) for each in (one, other) if each.error is not None]
    return _combined(one.mean - other.mean, parts if len(parts) == 2 else [])


def _combined(mean: float, parts: Sequence[tuple[float, float]]) -> MeanEstimate:
    """From independent variances, each with its degrees of freedom."""
    variance = sum(part for part, _ in parts)
    if variance < 1e-20:  # ties show too little, not certainty
        return MeanEstimate(mean)
    satterthwaite = variance**2 / sum(part**2 / freedom for part, freedom in parts)
    return MeanEstimate(mean, variance**0.5, satterthwaite)


def _variance_of_a_test_part(seeds: Sequence[Sample]) -> tuple[float, int] | None:
    """With its degrees of freedom: from the jackknife, or else from how redrawn splits differ."""
    redrawn = seeds[0].test_share < 1
    if errors := [each for seed in seeds for each in seed.errors if each]:
        freedom = [len(each) - 1 for each in errors]
        variance = np.mean([np.square(each).sum() for each in errors])
        return float(variance), sum(freedom) if redrawn else max(freedom)
    values = [value for seed in seeds for value in seed.values]
    return (float(np.var(values, ddof=1)), len(values) - 1) if redrawn else None


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them stays within the level."""
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return stepped.clip(max=1)[order.argsort()].tolist()
