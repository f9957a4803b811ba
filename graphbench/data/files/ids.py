"""Node ids are text, and their order does not depend on the file that they came from."""

import math
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

Column: TypeAlias = pa.Array | pa.ChunkedArray

PLAIN_INTEGER = r"^(0|-?[1-9][0-9]{0,37})$"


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


def encoded(*columns: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """The distinct texts, and a row for each column with its cells' positions among them."""
    cells = pa.chunked_array([chunk for each in columns for chunk in each.chunks], pa.string())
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


def positions_in(ids: pa.Array, wanted: Column) -> np.ndarray:
    """Where each wanted text stands among the ids, or -1."""
    found = pc.index_in(wanted, ids)
    if found.null_count:  # macOS writes an accent as a character of its own
        found = pc.coalesce(found, pc.index_in(_decomposed(wanted), _decomposed(ids)))
    return np.asarray(found.fill_null(-1))


def look_alikes(ids: pa.Array) -> int:
    """How many ids differ from another only in case or in how their letters are encoded."""
    return len(ids) - len(pc.utf8_lower(pc.utf8_normalize(ids, "NFKD")).unique())


def _decomposed(texts: Column) -> Column:
    return pc.utf8_normalize(texts, "NFD")
