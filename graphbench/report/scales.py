"""How a metric is shown: in percent, or as an error in the labels' own units."""

import math
from collections.abc import Iterable

ERRORS = ("mae", "rmse")


def factor(metric: str) -> int:
    return 1 if metric in ERRORS else 100


def direction(metric: str) -> int:
    """The sign of a change for the better."""
    return -1 if metric in ERRORS else 1


def written(value: float, metric: str, like: float | None = None, sign: str = "") -> str:
    """An error gets the decimals that give `like`, by default itself, three digits."""
    if metric not in ERRORS:
        return f"{100 * value:{sign}z.1f}"
    size = abs(value if like is None else like)
    decimals = max(2 - math.floor(math.log10(size)), 0) if 0 < size < math.inf else 2
    return f"{value:{sign},.{decimals}f}"


def units_note(metrics: Iterable[str]) -> str:
    if set(metrics).isdisjoint(ERRORS):
        return ""
    return " mae and rmse are in the labels' own units: lower is better, and a gain is a fall."
