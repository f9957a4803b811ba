"""Which edge column is a time, and its cells as numbers."""

import re
import warnings
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from graphbench.data.files.edge_values import floats
from graphbench.data.files.ids import Column, as_text, encoded, matching
from graphbench.data.files.vocabulary import NO_ID, TIMES, plain, words_of
from graphbench.data.files.wording import shown
from graphbench.errors import GraphbenchError

DATE = r"^(\d{4}-\d\d|\d{4}/\d\d?/\d|\d\d?[/.-]\d\d?[/.-]\d{4}|\d\d?/\d\d?/\d\d)"
UNIX_SECONDS = 6e8, 2.2e9  # 1989 to 2039
EPOCH = pd.Timestamp(0, tz="UTC")


@dataclass(frozen=True)
class Times:
    name: str
    values: np.ndarray  # NaN where missing
    # How many units make a second, where they count from 1970. None: years, steps or the like.
    per_second: float | None
    are_dates: bool = False

    def at(self, cutoff: str | float) -> float:
        """A cut-off on the scale of the values."""
        with suppress(ValueError):
            if not self.are_dates:
                return float(cutoff)
        if self.per_second is None:
            raise GraphbenchError(
                f"data.cutoff={cutoff}: {shown(self.name)} holds plain numbers. Give one of those."
            )
        seconds = _seconds(pd.Series([str(cutoff)]), format="ISO8601")[0]
        if np.isnan(seconds):
            raise GraphbenchError(
                f"data.cutoff={cutoff} is no date. Write it as 2024-03-31 or 2024-03-31T18:00."
            )
        return seconds * self.per_second


def is_time(name: str, cells: Column) -> bool:
    kind = cells.type
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return True
    if pa.types.is_integer(kind) or pa.types.is_floating(kind):
        hinted = re.fullmatch(r"column \d+", name) or {*words_of(name)} & {*TIMES, "at", "created"}
        return plain(name) in TIMES or bool(hinted and _per_second(floats(cells)))
    if pa.types.is_nested(kind):
        return False
    head = as_text(cells.drop_null()[:200])
    return len(head) > 0 and matching(head, DATE).mean() > 0.5


def read_times(origin: str, name: str, cells: Column) -> Times:
    kind = cells.type
    if pa.types.is_integer(kind) or pa.types.is_floating(kind):
        values = floats(cells)
        if not ((values < 19000101) | (values > 21001231) | (values % 100 > 31)).any():
            cells = cells.cast(pa.int64(), safe=False)  # 20240331
        else:
            return Times(name, values, _per_second(values))
    elif pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return Times(name, _seconds(cells.to_pandas()), 1, True)
    distinct, (positions,) = encoded(as_text(cells).fill_null(""))
    texts = distinct.to_pandas()
    texts = texts.mask(texts.isin(["", "NaT", *NO_ID]))
    return Times(name, _parsed(f"{origin}: {shown(name)}", texts)[positions], 1, True)


def _parsed(where: str, texts: pd.Series) -> np.ndarray:
    readings = [_seconds(texts, format="ISO8601")]
    if np.isnan(readings[0]).all():
        readings = [_seconds(texts, dayfirst=first) for first in (False, True)]
    unread = [texts[np.isnan(each)].dropna() for each in readings]
    complete = [each for each, left in zip(readings, unread, strict=True) if left.empty]
    if not complete:
        raise GraphbenchError(
            f"{where} holds {shown(min(unread, key=len).iloc[0])}, which is not a time like the "
            "others. Write times as numbers or as 2024-03-31 18:00, or leave the cell empty."
        )
    dotted = texts.str.match(r"\d\d?\.").any()  # where dates have dots, the day comes first
    if not dotted and not np.array_equal(complete[0], complete[-1], equal_nan=True):
        raise GraphbenchError(
            f"{where} could have the day or the month first. Write its dates as 2024-03-31."
        )
    return complete[-1]


def _seconds(cells: pd.Series, **how: object) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"):  # of formats that pandas had to guess
        moments = pd.to_datetime(cells, utc=True, errors="coerce", **how)
    return (moments - EPOCH).dt.total_seconds().to_numpy()


def _per_second(values: np.ndarray) -> float | None:
    low, high = np.fmin.reduce(values, initial=np.nan), np.fmax.reduce(values, initial=np.nan)
    units = (1, 1e3, 1e6, 1e9)
    return next((u for u in units if UNIX_SECONDS[0] < low / u <= high / u < UNIX_SECONDS[1]), None)
