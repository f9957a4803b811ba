"""How good a model's predictions are, with intervals that hold even on a few labels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
from scipy.special import betaincinv, ndtri, stdtrit

from graphbench.report.scales import ERRORS
from graphbench.report.table import Table

TITLES = {"auroc": "AUROC", "ap": "AP", "r2": "R²", "mae": "MAE", "rmse": "RMSE"}
TITLES |= {"macro_f1": "macro-F1", "micro_f1": "micro-F1"}


@dataclass(frozen=True)
class Quality:
    model: str
    metric: str
    value: float
    low: float  # of a 95% interval
    high: float

    def text(self) -> str:
        if self.metric in ERRORS:
            return "{:,.4g} [{:,.4g}, {:,.4g}]".format(*self.numbers)
        if self.metric == "r2":
            return "{:z.2f} [{:z.2f}, {:z.2f}]".format(*self.numbers)
        return "{:.1f} [{:.1f}, {:.1f}]".format(*(100 * each for each in self.numbers))

    @property
    def numbers(self) -> tuple[float, float, float]:
        return self.value, self.low, self.high


def share_interval(
    value: float, variance: float, freedom: int, most_items: float
) -> tuple[float, float]:
    """Clopper and Pearson's, on the number of items that would give this variance.

    That is Korn and Graubard's method (1998). `most_items` keeps a perfect score from being sure.
    """
    items = most_items
    if variance > 0 and 0 < value < 1:
        shrink = (ndtri(0.975) / stdtrit(freedom, 0.975)) ** 2
        items = min(items, shrink * value * (1 - value) / variance)
    hits, misses = value * items, (1 - value) * items
    low = betaincinv(hits, misses + 1, 0.025) if hits > 0 else 0
    return float(low), float(betaincinv(hits + 1, misses, 0.975) if misses > 0 else 1)


def error_interval(value: float, variance: float, freedom: int) -> tuple[float, float]:
    """For a positive size of errors, on the log scale, since its estimate is skewed."""
    if value <= 0:
        return 0, 0
    half = min(stdtrit(freedom, 0.975) * math.sqrt(variance) / value, 50)
    return value * math.exp(-half), value * math.exp(half)


def scores_frame(scores: Sequence[Quality]) -> pd.DataFrame:
    return pd.DataFrame(map(vars, scores), columns=list(Quality.__dataclass_fields__))


def scores_table(title: str, scores: Sequence[Quality]) -> Table:
    cells = {(each.model, each.metric): each.text() for each in scores}
    models, metrics = (list(dict.fromkeys(side)) for side in zip(*cells, strict=True))
    rows = [[model, *(cells.get((model, each), "") for each in metrics)] for model in models]
    return Table(title, ["", *(TITLES.get(each, each) for each in metrics)], rows)
