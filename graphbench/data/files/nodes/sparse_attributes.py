"""Attributes as (node, column, value) rows, or as a list of columns for each node."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files.ids import Column, as_text, canonical_order, encoded, matching
from graphbench.data.files.nodes.attributes import cell_numbers
from graphbench.data.files.nodes.join import Join
from graphbench.data.files.options import Options
from graphbench.data.files.vocabulary import plain
from graphbench.data.files.wording import counted, shown
from graphbench.errors import GraphbenchError
from graphbench.graph import SparseRows

COLUMN = re.compile(r"(feat(ure)?|col(umn)?|attr(ibute)?|word|term|variable|key)(id|index|name)?")
COLUMN_NUMBER = r"^\d{1,7}$"  # larger numbers are hashes or ids, and count as names


def are_sparse(joined: Join, columns: list[int], options: Options) -> bool:
    if options.sparse_attributes is not None:
        return options.sparse_attributes
    table = joined.table
    if len(columns) == 1 and pa.types.is_list(table.columns[columns[0]].type):
        return _list_columns(joined, table.columns[columns[0]])
    if len(columns) > 2:
        return False
    matched = joined.positions[joined.positions >= 0]
    repeats = len(matched) / len(np.unique(matched))
    if table.names is None:
        return (
            len(columns) == 2
            and repeats >= 1.5
            and bool(matching(table.text(columns[0]), r"^\d+$").all())
        )
    names = [plain(table.names[column]) for column in sorted(columns)]
    return bool(COLUMN.fullmatch(names[0])) and (repeats >= 1.5 or names[1:] == ["value"])


def _list_columns(joined: Join, lists: pa.ChunkedArray) -> bool:
    """Whether these lists name columns. If not, they are vectors."""
    cells = pc.list_flatten(lists)
    if not pa.types.is_integer(cells.type):
        return pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)
    if len(pc.list_value_length(lists).unique()) > 1:
        return True
    rows = np.sort(np.asarray(cells).reshape(len(lists), -1), axis=1)
    if rows.shape[1] < 2 or (rows < 0).any() or (np.diff(rows) == 0).any():
        return False
    raise GraphbenchError(
        f"{joined.table.origin}: its lists could be vectors, or the numbers of the columns that "
        "are 1. Set data.sparse_attributes=false for vectors, or data.sparse_attributes=true."
    )


def sparse_attributes(
    joined: Join, columns: list[int], options: Options
) -> tuple[SparseRows, tuple[str, ...] | None, str]:
    """The values, their columns' names if they have any, and a remark. What is not listed is 0."""
    from scipy.sparse import coo_array

    table = joined.table
    if len(columns) > 2:
        raise GraphbenchError(
            f"{table.origin}: sparse attributes are rows of a node, a column and a value, not "
            f"{table.titles(columns)}. Name the last two with data.attribute_columns."
        )
    key, *value = columns if options.attribute_columns else sorted(columns)
    cells, rows = table.columns[key], np.arange(len(table))
    if pa.types.is_list(cells.type):
        lengths = np.asarray(pc.list_value_length(cells).fill_null(0))
        cells, rows = pc.list_flatten(cells), np.repeat(rows, lengths)
    values = cell_numbers(table, value[0])[rows, 0] if value else np.ones(len(rows), np.float32)
    keys, nodes = as_text(cells).fill_null(""), joined.positions[rows]
    if len(bad := rows[(nodes >= 0) & (~np.isfinite(values) | matching(keys, "^$"))]):
        raise GraphbenchError(
            f"{table.where(bad[0])}: the column is empty, or the value is not a finite number. "
            "Correct the row or remove it."
        )
    numbers, names, width = _numbered(table.origin, keys, options)

    kept = np.flatnonzero(nodes >= 0)
    _, first, which = np.unique(
        nodes[kept].astype(np.int64) * width + numbers[kept], return_index=True, return_inverse=True
    )
    if len(clashes := kept[values[kept] != values[kept[first]][which]]):
        raise GraphbenchError(
            f"{table.where(rows[clashes[0]])}: this node has another value for "
            f"{shown(keys[clashes[0]])} in an earlier row. Keep one of the two."
        )
    kept = kept[first]
    matrix = coo_array((values[kept], (nodes[kept], numbers[kept])), (len(joined.ids), width))
    remark = "sparse"
    if empty := len(joined.ids) - len(np.unique(nodes[kept])):
        remark += f", all zero for {counted(empty, 'node')}"
    return SparseRows.from_scipy(matrix), names, remark


def _numbered(
    origin: str, keys: Column, options: Options
) -> tuple[np.ndarray, tuple[str, ...] | None, int]:
    """Each entry's column, the columns' names unless they are numbers, and their count."""
    distinct, (positions,) = encoded(keys)
    if not matching(distinct, COLUMN_NUMBER).all():
        order = canonical_order(distinct)
        return np.argsort(order)[positions], tuple(distinct.take(order).to_pylist()), len(order)
    numbers = np.asarray(distinct.cast(pa.int64()))[positions]
    needed = int(numbers.max(initial=0)) + 1
    if options.attribute_width is not None and options.attribute_width < needed:
        raise GraphbenchError(
            f"data.attribute_width: {origin} has a column {needed - 1}, so set {needed} or more."
        )
    return numbers, None, options.attribute_width or needed
