"""The values that edges carry, as one Arrow column a name."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files.ids import Column, matching, texts_of
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import NO_ID


def of_table(table: RawTable, ends: list[int]) -> dict[str, Column]:
    """The columns beside the ends, less the unnamed index that pandas and R write."""
    found: dict[str, Column] = {}
    for column, cells in enumerate(table.columns):
        if column in ends or (table.names and column == 0 and not table.names[0]):
            continue
        if cells.type != pa.string():
            found[table.title(column)] = cells
        elif len(cells) and matching(cells[:200], r"^(\{('.*)?\})?$").all():
            found |= _of_dictionaries(cells)
        else:
            found[table.title(column)] = typed(cells)
    return found


def typed(cells: Column) -> Column:
    """Text as whole numbers or floats where every cell is one, which also takes less room."""
    blank = pc.is_in(cells, pa.array(["", *NO_ID]))
    numbers = pc.if_else(blank, None, cells) if pc.any(blank).as_py() else cells
    if not matching(cells[:1000], r"^0\d").any():  # codes such as 007 stay text
        for kind in (pa.int64(), pa.float64()):
            with suppress(pa.ArrowInvalid):
                numbers[:1000].cast(kind)  # a failing cast is slow on a whole column
                return numbers.cast(kind)
    return pc.if_else(pc.equal(cells, ""), None, cells)


def as_column(values: Any) -> Column:
    """From an array with a row for each edge, or from a list of any values."""
    if isinstance(values, np.ndarray) and values.dtype != object:
        rows = values.reshape(len(values), int(np.prod(values.shape[1:])))
        flat = pa.array(rows.ravel())
        return (
            flat if rows.shape[1] == 1 else pa.FixedSizeListArray.from_arrays(flat, rows.shape[1])
        )
    try:
        return pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError):
        return typed(texts_of(values))


def floats(cells: Column) -> np.ndarray:
    """NaN where a number is missing or infinite."""
    values = cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(values), values, np.nan)


def of_records(records: Sequence[dict[Any, Any]]) -> dict[str, list[Any]]:
    """A list for each key, with None where a record lacks it."""
    keys = dict.fromkeys(key for record in records for key in record)
    return {str(key): [record.get(key) for record in records] for key in keys}


def _of_dictionaries(cells: pa.ChunkedArray) -> dict[str, Column]:
    """networkx's write_edgelist ends each row with a dictionary, such as {'weight': 2}."""
    shapes = pc.replace_substring_regex(cells, r": ('[^']*'|[^,}]*)", ":").unique().to_pylist()
    keys = dict.fromkeys(key for shape in shapes for key in re.findall(r"'([^']+)':", shape or ""))
    found = {}
    for key in keys:
        value = r"(?:np\.\w+\()?(?P<value>'[^']*'|\[[^\]]*\]|[^,)}]*)"
        parts = pc.extract_regex(cells, rf"'\Q{key}\E': {value}")
        found[key] = typed(pc.utf8_trim(pc.struct_field(parts, "value"), "'"))
    return found
