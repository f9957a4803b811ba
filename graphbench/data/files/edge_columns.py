"""Which edge columns are values, and their cells as numbers or categories."""

import numpy as np
import pandas as pd
import pyarrow as pa

from graphbench.data.files.edge_values import floats
from graphbench.data.files.ids import Column, as_text, encoded
from graphbench.data.files.vocabulary import CATEGORIES, MEASURES, NO_ID, names_an_id, words_of
from graphbench.data.files.wording import shown
from graphbench.errors import GraphbenchError

MOST_CATEGORIES = 100
FEWEST_ROWS = 20  # in fewer, a pattern may be chance

Values = dict[str, pd.Series]


def likely_values(name: str, cells: Column, ends: np.ndarray) -> Values:
    """Nothing for ids, free text, masks, weights that are all 1, and properties of one end."""
    words = set(words_of(name))
    if names_an_id(name) or "mask" in words or _is_free_text(cells):
        return {}
    values = _converted(name, cells)
    if len(values) != 1:
        return values
    (column,) = values.values()
    if isinstance(column.dtype, pd.CategoricalDtype):
        count = len(column.cat.categories)
        if count > MOST_CATEGORIES or count > max(1, column.count() / 2):
            return {}
        numbers = column.cat.codes.to_numpy()
    else:
        numbers = column.to_numpy()
        if ((numbers == 1) | np.isnan(numbers)).all():
            return {}
        if words & MEASURES:
            return values
        if _numbers_the_rows(numbers):
            return {}
    return {} if any(_describes(end, numbers) for end in ends) else values


def named_values(origin: str, name: str, cells: Column) -> Values:
    """A column that the user asked for. One named as an id is can still be a few categories."""
    is_id = names_an_id(name)
    values = {name: _categories(cells)} if is_id else _converted(name, cells)
    if is_id and values[name].nunique() > min(MOST_CATEGORIES, len(cells) / 2):
        raise GraphbenchError(
            f"data.edge_values: {shown(name)} of {origin} holds ids, not values. Leave it out."
        )
    if not values:
        raise GraphbenchError(
            f"data.edge_values: {shown(name)} of {origin} holds {cells.type}, not numbers or "
            "categories. Leave it out, or name a time with data.time."
        )
    return values


def _converted(name: str, cells: Column) -> Values:
    """A vector's numbers become NAME.0, NAME.1 and so on."""
    kind = cells.type
    if pa.types.is_list(kind) or pa.types.is_fixed_size_list(kind):
        lists = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
        widths = lists.value_lengths().drop_null().unique().to_pylist()
        if len(widths) != 1 or not _is_number(kind.value_type):
            return {}
        rows = np.full((len(lists), widths[0]), np.nan)
        rows[np.asarray(lists.is_valid())] = floats(lists.flatten()).reshape(-1, widths[0])
        return {f"{name}.{index}": pd.Series(each) for index, each in enumerate(rows.T)}
    if pa.types.is_nested(kind) or pa.types.is_temporal(kind) or pa.types.is_null(kind):
        return {}
    are_codes = pa.types.is_integer(kind) and set(words_of(name)[-1:]) & CATEGORIES
    if _is_number(kind) and not are_codes:
        return {name: pd.Series(floats(cells))}
    column = _categories(cells)
    numbers = None if are_codes else _written_numbers(column.cat.categories)
    return {name: column if numbers is None else pd.Series(numbers[column.cat.codes])}


def _is_free_text(cells: Column) -> bool:
    """Judged by its first cells, since encoding all of a large column is slow."""
    if not (pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)):
        return False
    head = pd.Index(cells[:10_000].drop_null().unique().to_pandas())
    return len(head) > 2 * MOST_CATEGORIES and _written_numbers(head) is None


def _is_number(kind: pa.DataType) -> bool:
    tests = pa.types.is_integer, pa.types.is_floating, pa.types.is_boolean, pa.types.is_decimal
    return any(test(kind) for test in tests)


def _categories(cells: Column) -> pd.Series:
    names, (positions,) = encoded(as_text(cells).fill_null(""))
    column = pd.Series(pd.Categorical.from_codes(positions, names.to_pandas()))
    blank = column.cat.categories.intersection(["", *NO_ID])
    return column.cat.remove_categories(blank) if len(blank) else column


def _written_numbers(texts: pd.Index) -> np.ndarray | None:
    """Text such as $1,200.50, 12,5 or True as numbers, then a NaN for the missing cells."""
    written = r"(?i)[-+]?[$€£]?(?!0\d)\d[\d,.]*(e[-+]?\d+)? ?[$€£%]?|true|false"
    if not len(texts) or np.mean(texts[:1000].str.fullmatch(written)) <= 0.5:
        return None
    cells = texts.str.lower().str.replace("[$€£% ]", "", regex=True)
    cells = cells.str.replace("true", "1").str.replace("false", "0")
    if cells.str.contains(r",(?:\d\d?|\d{4,})$").any():  # a decimal comma
        cells = cells.str.replace(".", "").str.replace(",", ".")
    numbers = np.asarray(pd.to_numeric(cells.str.replace(",", ""), errors="coerce"), float)
    return np.append(np.where(np.isfinite(numbers), numbers, np.nan), np.nan)


def _numbers_the_rows(numbers: np.ndarray) -> bool:
    """Whether these are distinct whole numbers that run, with few gaps, or are codes."""
    known = numbers[~np.isnan(numbers)]
    if (known % 1).any() or (known < 0).any():
        return False
    distinct = np.unique(known)
    if len(known) < FEWEST_ROWS:
        return len(known) > 2 and bool((np.diff(known) == 1).all())
    if len(distinct) < len(known) and (np.unique(known, return_counts=True)[1] != 2).any():
        return False  # twice each is a list with every edge both ways
    rising, dense = (np.diff(known) >= 0).all(), np.ptp(known) < 3 * len(distinct)
    digits = [len(f"{each:.0f}") for each in distinct[[0, -1]]]
    return bool(rising or dense or digits[0] == digits[1] >= 7)


def _describes(nodes: np.ndarray, numbers: np.ndarray) -> bool:
    """Whether the cells follow from the node at one end, as a copy of its label would."""
    of_node = np.zeros(nodes.max(initial=0) + 1, numbers.dtype)
    of_node[nodes] = numbers
    repeats = len(nodes) - np.count_nonzero(np.bincount(nodes))
    if repeats < FEWEST_ROWS or not np.array_equal(of_node[nodes], numbers, equal_nan=True):
        return False
    return len(np.unique(numbers)) > 1
