"""A score together with the luck in it: how much other test items would have changed it."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

GROUPS = 20  # over all the splits of a seed


class Measurement(NamedTuple):
    value: float  # NaN where it is undefined, as AUROC is with one class
    # Their squares sum to the value's variance over test sets. Every method gets the same groups
    # of items, so the errors of a difference are the differences of the errors.
    errors: tuple[float, ...] = ()
    # Of all the items, the share tested: 1 if no seed tests any others, and 0 if there are none.
    test_share: float = 0.0

    @property
    def variance(self) -> float:
        return float(np.square(self.errors).sum())

    @property
    def freedom(self) -> int:
        return max(len(self.errors) - 1, 1)


Measurements = dict[str, Measurement]
Scores = dict[str, list[Measurement]]  # one a split or fold; the first metric is the headline


def jackknife(
    measure: Callable[[np.ndarray | slice], dict[str, float]],
    units: np.ndarray | int,
    test_share: float,
    splits: int = 1,
) -> Measurements:
    """`measure` of all the test items, and again with each group of them left out.

    `units` is their number or, where they are not independent, what each one belongs to.
    """
    owner = np.arange(units) if isinstance(units, int) else np.unique(units, return_inverse=True)[1]
    count = int(owner.max()) + 1
    groups = min(max(math.ceil(GROUPS / splits), 2), count)
    group = np.random.default_rng(0).permutation(count)[owner] % groups
    replicates = [measure(group != each) for each in range(groups if groups > 1 else 0)]
    found = {}
    for name, value in measure(slice(None)).items():
        values = np.array([replicate[name] for replicate in replicates])
        errors = (values - values.sum() / groups) * math.sqrt((groups - 1) / groups)
        usable = np.isfinite(errors).all()  # not so if a group held all of a class
        # An error in the labels' own units may be tiny.
        digits = 6 - math.floor(math.log10(value)) if 0 < value < 0.01 else 6
        found[name] = Measurement(
            value, tuple(errors.round(digits).tolist()) if usable else (), test_share
        )
    return found


def collect(splits: Iterable[Measurements]) -> Scores:
    scores: Scores = {}
    for split in splits:
        for metric, measured in split.items():
            scores.setdefault(metric, []).append(measured)
    return scores
