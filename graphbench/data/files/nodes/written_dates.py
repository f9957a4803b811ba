"""Dates as people write them: 2024-03-01, 1.3.2024 14:05, 3/1/24 and 1 Mar 2024."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files.ids import encoded, matching

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
ISO = r"\d{4}-\d\d(?:-\d\d)?"
YEAR_LAST = r"\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?|\d\d?\. ?\d\d?\. ?\d{4}|\d\d\.\d\d\.\d\d"
OTHERS = (
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-. ]*{MONTH}[-, ]+\d\d(?:\d\d)?|"
    rf"(?:[a-z]+day, )?{MONTH} (?:\d\d?(?:st|nd|rd|th)?,? )?\d{{4}}"
)
DATE = (
    rf"(?i)^(?P<day>{OTHERS}|{ISO}|{YEAR_LAST})(?:(?:T|,? )(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,]\d+)?)? ?(?P<half>[ap]m)? ?"
    r"(?:Z|UTC|GMT|(?P<zone>[-+]\d\d):?(?P<zone_minute>\d\d)?)?)?$"
)
DAY = 86_400


def day_orders(texts: pa.Array) -> set[bool]:
    """Each answer to "is the day first?" that fits these dates. Points always put it first."""
    texts = texts.filter(matching(texts, rf"^({YEAR_LAST})\b"))
    if matching(texts, r"^\d+\.").all():
        return {True}
    fields = pc.extract_regex(texts, r"^(?P<one>\d+)\D+(?P<other>\d+)").flatten()
    one, other = (np.asarray(field.cast(pa.int64())) for field in fields)
    if (one == other).all():
        return {True}
    return {first for first, months in ((True, other), (False, one)) if months.max() <= 12}


def seconds(texts: pa.Array, day_first: bool) -> np.ndarray:
    """Since 1970, with NaN for what is no date. A time without a zone counts as UTC."""
    day, hour, minute, second, half, zone, zone_minute = (
        part.fill_null("") for part in pc.extract_regex(texts, DATE).flatten()
    )
    days, (which,) = encoded(day)  # few, however many times there are
    names, year_last = days.to_pandas(), matching(days, f"^({YEAR_LAST})$")
    starts = np.full(len(days), np.nan)
    for chosen, first in ((year_last, day_first), (~year_last, False)):
        parsed = pd.to_datetime(names[chosen], format="mixed", dayfirst=first, errors="coerce")
        starts[chosen] = (parsed.dt.as_unit("s") - pd.Timestamp(0).as_unit("s")).dt.total_seconds()
    # pandas would swap the day and month of a date that fits only the other order.
    month = r"(1[3-9]|[2-9]\d)"
    starts[year_last & matching(days, rf"^\d+\D+{month}\D" if day_first else rf"^{month}")] = np.nan
    hours = _count(hour)
    hours = np.where(matching(half, "."), hours % 12 + 12 * matching(half, "(?i)p"), hours)
    ahead = 60 * _count(zone) + np.where(matching(zone, "-"), -1, 1) * _count(zone_minute)
    return starts[which] + 3600 * hours + 60 * (_count(minute) - ahead) + _count(second)


def _count(digits: pa.Array) -> np.ndarray:
    return np.asarray(pc.utf8_lpad(digits, 1, "0").cast(pa.float64()))
