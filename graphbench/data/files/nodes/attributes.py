"""Numeric node attributes from a table or from a value for each node."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import torch
from torch import Tensor

from graphbench.data.files import vocabulary
from graphbench.data.files.nodes.join import Join
from graphbench.data.files.options import Options
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import named
from graphbench.data.files.wording import counted, listed, shown
from graphbench.errors import GraphbenchError
from graphbench.graph.rows import Rows, SparseRows, dense

WITH_COMMA = r"^\W?[\d.]*,\d[\d.,eE+-]*$"
DECIMAL_COMMA = r"^\W?(0|\d{4,})?,\d+$|,(\d{1,2}|\d{4,})$"


def attribute_columns(joined: Join, options: Options, of_labels: Sequence[int]) -> list[int]:
    """Those that the user chose, or else all but the ids and labels."""
    table = joined.table
    if options.attribute_columns:
        return [table.find("data.attribute_columns", key) for key in options.attribute_columns]
    labels = [*of_labels, *named(table.names or [], vocabulary.LABELS)]
    columns = [column for column in joined.value_columns if column not in labels]
    if not columns:
        raise GraphbenchError(
            f"{table.origin} has no column beside its ids and labels. Add numeric columns, or "
            "name one with data.attribute_columns."
        )
    # By name, so that two tables that list the same columns in another order give the same inputs.
    names = table.names
    return sorted(columns, key=lambda column: _by_name(names[column])) if names else columns


def _by_name(name: str) -> list[str]:
    """Numbers in a name count by value: d2 comes before d10."""
    return [
        part.zfill(20) if part.isdigit() else part
        for part in re.split(r"(\d+)", name.strip().casefold())
    ]


def column_names(parts: Sequence[tuple[str, int]]) -> tuple[str, ...] | None:
    """The names for values of these names and widths, or None if they only count the columns."""
    names = [name.strip().casefold() for name, _ in parts]
    counting = names == list(map(str, range(len(names))))
    if counting or not all(names) or len(set(names)) < len(names):
        return None
    if len(parts) == 1 and parts[0][1] > 1:  # one vector, which each library calls something else
        return None
    return tuple(
        name if width == 1 else f"{name}[{index}]"
        for name, (_, width) in zip(names, parts, strict=True)
        for index in range(width)
    )


def joined_attributes(joined: Join, columns: list[int]) -> tuple[Tensor, tuple[str, ...] | None]:
    table, matched = joined.table, joined.positions >= 0
    _refuse_doubtful_commas(table, columns)
    parts = [cell_numbers(table, column) for column in columns]
    titles = [table.names[column] if table.names else "" for column in columns]
    names = column_names([(t, part.shape[1]) for t, part in zip(titles, parts, strict=True)])
    values = np.hstack(parts)
    if len(bad := np.flatnonzero(~np.isfinite(values).all(axis=1) & matched)):
        row = bad[0]
        column = next(c for c in columns if not np.isfinite(cell_numbers(table, c)[row]).all())
        cell = table.row(row)[column]
        raise GraphbenchError(
            f"{table.where(row)}: {table.title(column)} is {shown(cell) if cell else 'empty'}, not "
            "a finite number. Correct it, or choose the columns with data.attribute_columns."
        )
    advice = ", or set data.sparse_attributes=true if a row is a node, a column and a value"
    rows = joined.rows(values, matched, "attributes", advice if len(columns) <= 2 else "")
    if len(lacking := np.flatnonzero(rows < 0)):
        raise GraphbenchError(
            f"{table.origin} has no row for {counted(len(lacking), 'node')}: "
            f"{listed(joined.ids.take(lacking[:4]).to_pylist(), 3)}. Every node needs attributes."
        )
    return torch.from_numpy(values[rows]), names


def listed_attributes(values: Any, origin: str, node_of: Callable[[int], str]) -> Rows:
    """From a number or a vector for each node, or from a sparse matrix, which stays sparse."""
    if isinstance(values, list) and values and all(hasattr(row, "tocsr") for row in values):
        from scipy.sparse import vstack

        values = vstack([row.reshape(1, -1) for row in values])
    if hasattr(values, "tocsr"):
        sparse = SparseRows.from_scipy(values)
        _require_finite(
            sparse.pattern.receivers[~sparse.values.isfinite()].unique(), origin, node_of
        )
        return sparse
    try:
        numeric = isinstance(values, np.ndarray) and values.dtype.kind in "biuf"
        numbers = _single(values if numeric else np.asarray(values, dtype=float))
    except (TypeError, ValueError) as error:
        raise GraphbenchError(
            f"{origin} is not numeric, or differs in length between nodes. Attributes are numbers."
        ) from error
    _require_finite(np.flatnonzero(~np.isfinite(numbers).all(axis=1)), origin, node_of)
    return torch.from_numpy(numbers)


def _require_finite(bad: np.ndarray | Tensor, origin: str, node_of: Callable[[int], str]) -> None:
    if len(bad):
        raise GraphbenchError(
            f"{origin} is missing or not finite for {counted(len(bad), 'node')}, such as "
            f"{shown(node_of(int(bad[0])))}. Every node needs attributes."
        )


def _single(values: np.ndarray) -> np.ndarray:
    with np.errstate(over="ignore"):  # too large becomes infinite, which the callers report
        return values.astype(np.float32).reshape(len(values), -1)


def cell_numbers(table: RawTable, column: int) -> np.ndarray:
    """[rows, n], with NaN for each cell that is no number."""
    cells = table.columns[column]
    if pa.types.is_nested(cells.type):
        origin = f"{table.origin}: {table.title(column)}"
        vectors = listed_attributes(cells.to_pylist(), origin, lambda row: f"row {row + 1}")
        return dense(vectors).numpy()
    if not pa.types.is_temporal(cells.type):
        try:
            return _single(np.asarray(cells.cast(pa.float64(), safe=False)))
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            pass
    text = pc.replace_substring(pc.utf8_lower(table.text(column)), "\N{MINUS SIGN}", "-")
    if pc.any(pc.match_substring_regex(text, WITH_COMMA)).as_py():
        text = pc.replace_substring(text, ",", ".")
    spelled = text.to_pandas().replace({"true": "1", "false": "0"})
    return _single(pd.to_numeric(spelled, errors="coerce").to_numpy(float, na_value=np.nan))


def _refuse_doubtful_commas(table: RawTable, columns: list[int]) -> None:
    """Commas mark decimals only in a table without points, and where one of them has to."""

    def cells_like(pattern: str) -> list[tuple[int, str]]:
        firsts = ((pc.index(pc.match_substring_regex(c, pattern), True).as_py(), c) for c in texts)
        return [(row, cells[row].as_py()) for row, cells in firsts if row >= 0]

    texts = [
        table.columns[c]
        for c in columns
        if table.columns[c].type in (pa.string(), pa.large_string())
    ]
    commas = cells_like(WITH_COMMA)
    if commas and (cells_like(r"\d\.\d") or not cells_like(DECIMAL_COMMA)):
        row, cell = commas[0]
        raise GraphbenchError(
            f"{table.where(row)}: the comma in {shown(cell)} could mark decimals or thousands. "
            "Write numbers with a decimal point and no other marks."
        )
