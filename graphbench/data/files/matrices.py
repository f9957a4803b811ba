"""Graphs from the entries of a matrix, and from arrays of edges."""

from typing import Any

import numpy as np
import pyarrow as pa

from graphbench.data.files.ids import numbered, two_sides
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.errors import GraphbenchError

ARRAY_LAYOUTS = ("edges", "edge_index", "matrix")


def from_entries(
    origin: str,
    shape: tuple[int, int],
    ends: np.ndarray,
    weights: np.ndarray,
    options: Options,
    row_ids: pa.Array | None = None,
    column_ids: pa.Array | None = None,
) -> RawGraph:
    """`ends` are the rows and columns of the entries that are not zero."""
    rows = numbered(shape[0]) if row_ids is None else row_ids
    if options.bipartite:
        ids, remark = two_sides(rows, numbered(shape[1]) if column_ids is None else column_ids)
        raw = RawGraph(origin, ids, ends + np.array([[0], [shape[0]]]), remarks=[remark])
    elif shape[0] == shape[1]:
        raw = RawGraph(origin, rows, ends, mirrored=True, counted_from_zero=row_ids is None)
        raw.oriented = True
    else:
        raise GraphbenchError(
            f"{origin} has {shape[0]:,} rows and {shape[1]:,} columns, but an adjacency matrix is "
            "square. Set data.bipartite=true if its rows and columns are two kinds of node."
        )
    if (weights != 1).any():
        raw.add_edge_columns({"weight": weights})
    return raw


def from_matrix(origin: str, matrix: Any, options: Options) -> RawGraph:
    """From a dense array or any of scipy's sparse ones."""
    if len(matrix.shape) != 2 or matrix.dtype.kind not in "biufc":
        raise GraphbenchError(
            f"{origin} has the shape {matrix.shape} and holds {matrix.dtype}, but an adjacency "
            "matrix is a square of numbers."
        )
    if isinstance(matrix, np.ndarray):
        ends = np.stack(np.nonzero(matrix))
        values = np.asarray(matrix)[*ends]
    else:
        entries = matrix.tocoo()
        ends, values = np.stack([entries.row, entries.col]), entries.data
    present = (values != 0) & np.isfinite(values)
    weights = np.abs(values) if values.dtype.kind == "c" else values
    return from_entries(origin, matrix.shape, ends[:, present], weights[present], options)


def from_edge_array(origin: str, ends: np.ndarray, nodes: int | None) -> RawGraph:
    """From [2, edges] node numbers. Without their count, the nodes are those that occur."""
    numeric = ends.dtype.kind in "iuf" and ends.ndim == 2 and len(ends) == 2
    if (
        not numeric
        or (ends % 1 != 0).any()
        or (ends < 0).any()
        or (ends >= (nodes or np.inf)).any()
    ):
        limit = f" to {nodes - 1}" if nodes else ""
        raise GraphbenchError(f"{origin} should be pairs of node numbers from 0{limit}.")
    ends = ends.astype(np.int64)
    if nodes is None:
        numbers, positions = np.unique(ends, return_inverse=True)
        ids = pa.array(numbers).cast(pa.string())
        return RawGraph(origin, ids, positions.reshape(2, -1), mirrored=True)
    return RawGraph(origin, numbered(nodes), ends, mirrored=True, counted_from_zero=True)


def from_array(origin: str, values: Any, options: Options) -> RawGraph:
    """From an adjacency matrix, or from a dense array with an edge in each row or column."""
    if not isinstance(values, np.ndarray) or values.ndim != 2 or values.dtype.kind not in "iuf":
        return from_matrix(origin, values, options)
    layout = options.format if options.format in ARRAY_LAYOUTS else _layout(origin, values, options)
    if layout == "matrix":
        return from_matrix(origin, values, options)
    rows = values if layout == "edge_index" else values.T
    raw = from_edge_array(origin, rows[:2], None)
    raw.add_edge_columns({f"column {index}": row for index, row in enumerate(rows[2:], 3)})
    return raw


def _layout(origin: str, values: np.ndarray, options: Options) -> str:
    height, width = values.shape
    ones = min(height, width) > 1 and np.isin(values, (0, 1)).all()
    if options.bipartite or ones or (height == width != 2):
        return "matrix"
    if height != width and 2 in values.shape:
        return "edge_index" if height == 2 else "edges"
    raise GraphbenchError(
        f"{origin} has {height:,} rows and {width:,} columns. Set data.format=edges (one edge a "
        "row), data.format=edge_index (one edge a column), data.format=matrix, or "
        "data.bipartite=true for a matrix of two kinds of node."
    )
