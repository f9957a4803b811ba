"""Node attributes from a table or from a value for each node."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files import vocabulary
from graphbench.data.files.ids import texts_of
from graphbench.data.files.nodes.column_kinds import RawColumn, Typed, single
from graphbench.data.files.nodes.join import Join
from graphbench.data.files.nodes.written_numbers import decimal_marks
from graphbench.data.files.options import Options
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import named, plain
from graphbench.data.files.wording import counted, listed, shown
from graphbench.errors import GraphbenchError, suggest
from graphbench.graph.rows import SparseRows

FEW_MATCH = 0.1  # of both the nodes and the rows, below which the ids must be the wrong ones


def attribute_columns(joined: Join, options: Options, of_labels: Sequence[int]) -> list[int]:
    """Those that the user chose, or else all but the ids and labels."""
    table = joined.table
    if options.attribute_columns:
        return [table.find("data.attribute_columns", key) for key in options.attribute_columns]
    labels = [*of_labels, *named(table.names or [], vocabulary.LABELS)]
    columns = [column for column in joined.value_columns if column not in labels]
    if not columns:
        raise GraphbenchError(
            f"{table.origin} has no column beside its ids and labels. Add columns, or "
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


def given_kinds(options: Options, names: Sequence[str], origin: str) -> list[str | None]:
    """What data.attribute_kinds says of each of these columns."""
    given = {plain(name): kind for name, kind in (options.attribute_kinds or {}).items()}
    for name in options.attribute_kinds or ():
        if plain(name) not in map(plain, names):
            raise GraphbenchError(
                f"data.attribute_kinds: {name} is no attribute of {origin}. {suggest(name, names)}"
            )
    return [given.get(plain(name)) for name in names]


def joined_attributes(joined: Join, columns: list[int], options: Options) -> list[Typed]:
    """A row for each node, of gaps where the table has none."""
    _require_enough_matches(joined)
    table, matched = joined.table, np.flatnonzero(joined.positions >= 0)
    kept = table if len(matched) == len(table) else table.select(joined.positions >= 0)
    marks = frozenset(decimal_marks([kept.columns[column] for column in columns]))
    titles = [table.title(column) for column in columns]
    typed = [
        _typed(RawColumn(title, kept.columns[c], lambda r: table.where(matched[r]), given, marks))
        for c, title, given in zip(
            columns, titles, given_kinds(options, titles, table.origin), strict=True
        )
    ]
    content = np.zeros(len(table), np.uint64)
    if np.bincount(joined.positions[matched]).max() > 1:
        content[matched] = _row_hashes(typed)
    advice = ", or set data.sparse_attributes=true if a row is a node, a column and a value"
    rows = joined.rows(
        content, joined.positions >= 0, "attributes", advice if len(columns) <= 2 else ""
    )
    rows = np.where(rows < 0, -1, np.searchsorted(matched, rows))
    return [column.take(rows) for column in typed]


def _typed(column: RawColumn) -> Typed:
    if not pa.types.is_nested(column.cells.type):
        return column.typed()
    cells = column.cells
    inner = getattr(cells.type, "value_type", None)
    if inner in (pa.string(), pa.large_string()):
        words = pc.binary_join(cells, pa.scalar(" ", inner))
        return RawColumn(column.name, words, column.where, column.given or "text").typed()
    return _vectors(column.name, cells.to_pylist(), column.where)


def _row_hashes(columns: list[Typed]) -> np.ndarray:
    parts = [pd.DataFrame(c.numbers) if c.cells is None else c.cells.to_pandas() for c in columns]
    return pd.util.hash_pandas_object(pd.concat(parts, axis=1), index=False).to_numpy()


def _require_enough_matches(joined: Join) -> None:
    table, nodes = joined.table, len(joined.ids)
    if joined.matches < FEW_MATCH * min(nodes, len(table)):
        strays = table.text(joined.id_column).filter(joined.positions < 0)[:4].to_pylist()
        raise GraphbenchError(
            f"{table.origin}: only {joined.matches:,} of its {counted(len(table), 'row')} match "
            f"any of the {nodes:,} nodes. It has {listed(strays, 3)}, and the graph has "
            f"{listed(joined.ids[:4].to_pylist(), 3)}. Correct the ids, pick their column with "
            "data.id_column, or remove the other rows."
        )


def nodes_without_rows(joined: Join) -> list[str]:
    """A remark, if there are any."""
    lacking = np.flatnonzero(~np.isin(np.arange(len(joined.ids)), joined.positions))
    if not len(lacking):
        return []
    examples = listed(joined.ids.take(lacking[:4]).to_pylist(), 3)
    doubt = (
        ", which is most of them, so check the ids" if 2 * len(lacking) > len(joined.ids) else ""
    )
    return [f"no row for {counted(len(lacking), 'node')} ({examples}){doubt}"]


def listed_attributes(
    name: str, values: Any, where: Callable[[int], str], given: str | None
) -> Typed | SparseRows:
    """From a value or a vector for each node, or from a sparse matrix, which stays sparse."""
    if isinstance(values, list) and values and all(hasattr(row, "tocsr") for row in values):
        from scipy.sparse import vstack

        values = vstack([row.reshape(1, -1) for row in values])
    if hasattr(values, "tocsr"):
        sparse = SparseRows.from_scipy(values)
        _refuse_endless(sparse.pattern.receivers[~sparse.values.isfinite()].numpy(), name, where)
        return sparse
    if isinstance(values, np.ndarray) and values.ndim == 1 and values.dtype.kind in "biuf":
        cells = pa.array(values)
    elif getattr(values, "ndim", 1) > 1:
        return _vectors(name, values, where)
    elif lists := [each for each in values if isinstance(each, list | tuple | set | np.ndarray)]:
        if not any(isinstance(item, str) for each in lists[:100] for item in each):
            return _vectors(name, values, where)
        joined = (" ".join(map(str, v)) if isinstance(v, list | tuple | set) else v for v in values)
        cells, given = texts_of(joined), given or "text"
    else:
        cells = texts_of(values)
    return RawColumn(name, pa.chunked_array([cells]), where, given).typed()


def _vectors(name: str, values: Any, where: Callable[[int], str]) -> Typed:
    if not isinstance(values, np.ndarray):
        gap = np.full(np.shape(next((v for v in values if v is not None), [0])), np.nan)
        values = [gap if each is None else each for each in values]
    try:
        numeric = isinstance(values, np.ndarray) and values.dtype.kind in "biuf"
        numbers = single(values if numeric else np.asarray(values, dtype=float))
    except (TypeError, ValueError) as error:
        raise GraphbenchError(
            f"{where(0)}: {name} is not numeric, or differs in length between nodes. Give vectors "
            "of numbers, or a column for each value."
        ) from error
    _refuse_endless(np.flatnonzero(np.isinf(numbers).any(axis=1)), name, where)
    return Typed(name, "number", numbers)


def _refuse_endless(rows: np.ndarray, name: str, where: Callable[[int], str]) -> None:
    if len(rows):
        raise GraphbenchError(f"{where(int(rows[0]))}: {shown(name)} is not finite. Correct it.")


def cell_numbers(table: RawTable, column: int) -> np.ndarray:
    """[rows, n], with NaN for each cell that is no number."""
    typed = _typed(RawColumn(table.title(column), table.columns[column], table.where, "number"))
    return np.full((len(table), 1), np.nan) if typed.numbers is None else typed.numbers
