"""Node ids are text, and their order does not depend on the file that they came from."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

Column: TypeAlias = pa.Array | pa.ChunkedArray

PLAIN_INTEGER = r"^(0|-?[1-9][0-9]{0,37})$"
# How pandas, numpy, R and Excel write a whole number that became a float: 7.0 and 1e+05.
POINT_ZERO = r"^(0|-?[1-9][0-9]*)\.0+$"
SCIENTIFIC = r"^-?[0-9](\.[0-9]+)?[eE]\+[0-9]{2}$"
SIDES = ("left", "right")


def text_of(value: object) -> str | None:
    """None for a missing value. 7.0 is 7: pandas and Excel turn whole numbers into floats."""
    if value is None or value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, float | np.floating):
        if math.isnan(value):
            return None
        if float(value).is_integer():
            return str(int(value))
    return str(value)


def texts_of(values: Iterable[object]) -> pa.Array:
    return pa.array([text_of(value) for value in values], pa.string())


def as_text(column: Column) -> Column:
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    plain = (pa.types.is_integer, pa.types.is_string, pa.types.is_large_string, pa.types.is_binary)
    if any(is_kind(column.type) for is_kind in plain):
        return column.cast(pa.string())
    return pa.chunked_array([texts_of(column.to_pylist())])


def numbered(count: int) -> pa.Array:
    return pa.array(np.arange(count)).cast(pa.string())


def matching(texts: Column, pattern: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(texts, pattern).fill_null(False))


def whole_numbers(texts: Column) -> Column:
    """The texts with 7.0 written as 7, and 1e+05 as 100000."""
    texts = pc.replace_substring_regex(texts, POINT_ZERO, r"\1")
    if not (scientific := matching(texts, SCIENTIFIC)).any():
        return texts
    cells = texts.to_numpy(zero_copy_only=False)
    cells[scientific] = [
        str(int(value)) if (value := Decimal(cell)) == int(value) else cell
        for cell in cells[scientific]
    ]
    return pa.array(cells, pa.string())


def two_sides(left: pa.Array, right: pa.Array, prefixed: bool = False) -> tuple[pa.Array, str]:
    """The ids of a bipartite graph's sides, one after the other, and a remark on them."""
    if not prefixed and not pc.any(pc.is_in(left, right)).as_py():
        return pa.concat_arrays([left, right]), "bipartite"
    sides = [
        pc.binary_join_element_wise(side, ids, "/")
        for side, ids in zip(SIDES, (left, right), strict=True)
    ]
    return pa.concat_arrays(sides), "bipartite, so ids start with left/ or right/"


def encoded(*columns: Column) -> tuple[pa.Array, np.ndarray]:
    """The distinct texts, and a row for each column with its cells' positions among them."""
    parts = [part for each in columns for part in getattr(each, "chunks", [each])]
    cells = pa.chunked_array(parts, pa.string())
    chunks = cells.dictionary_encode().chunks
    if not chunks:
        return pa.array([], pa.string()), np.zeros((len(columns), 0), np.int32)
    positions = np.concatenate([chunk.indices.to_numpy() for chunk in chunks])
    return chunks[-1].dictionary, positions.reshape(len(columns), -1)


def canonical_order(ids: pa.Array, member_of: np.ndarray | None = None) -> np.ndarray:
    """Plain integers by value, then the rest as text, within each member graph."""
    integers = pc.if_else(pc.match_substring_regex(ids, PLAIN_INTEGER), ids, None)
    keys = {"value": integers.cast(pa.decimal128(38)), "text": ids}
    if member_of is not None:
        keys = {"member": member_of, **keys}
    order = pc.sort_indices(pa.table(keys), [(key, "ascending") for key in keys])
    return order.to_numpy().astype(np.int64)


def positions_in(ids: pa.Array, wanted: Column, by_value: bool = True) -> np.ndarray:
    """Where each wanted text stands among the ids, or -1. An exact match comes first."""
    found = pc.index_in(wanted, ids)
    spellings = [_decomposed, _unescaped, whole_numbers] if by_value else [_decomposed, _unescaped]
    for spelling in spellings:
        if found.null_count:
            found = pc.coalesce(found, pc.index_in(spelling(wanted), spelling(ids)))
    return np.asarray(found.fill_null(-1))


def look_alikes(ids: pa.Array) -> int:
    """How many ids differ from another only in case or in how their letters are encoded."""
    return len(ids) - len(pc.utf8_lower(pc.utf8_normalize(ids, "NFKD")).unique())


def _decomposed(texts: Column) -> Column:
    """macOS writes an accent as a character of its own."""
    return pc.utf8_normalize(texts, "NFD")


def _unescaped(texts: Column) -> Column:
    """Without the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return pc.replace_substring_regex(texts, r"^'([-=+@\t\r])", r"\1")
