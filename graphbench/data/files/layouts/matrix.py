"""A table with a row and a column for each node, or with one kind of node along each side."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise, product

import numpy as np
import pyarrow as pa

from graphbench.data.files.ids import positions_in, texts_of
from graphbench.data.files.layouts.fit import Fit
from graphbench.data.files.matrices import from_entries
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.grid import CellGrid
from graphbench.data.files.vocabulary import TOTALS, counts_up, is_integer, is_number, plain
from graphbench.data.files.wording import listed, shown
from graphbench.errors import GraphbenchError

TIMESTAMP = 1e8  # and more, which a few rows of edges hold more often than a matrix does
WORDS = {"true": 1.0, **dict.fromkeys(("", "false", "na", "n/a", "nan", "inf", "-", "."), 0.0)}


@dataclass(frozen=True)
class Frame:
    """Where the numbers stand among the titles, empty columns and labels."""

    grid: CellGrid
    titles: int
    columns: slice
    header: bool
    labelled: bool  # the first column names the rows

    @property
    def shape(self) -> tuple[int, int]:
        width = self.columns.stop - self.columns.start
        return self.grid.count - self.titles - self.header, width - self.labelled

    @property
    def column_names(self) -> list[str] | None:
        row = self.grid.head[self.titles][self.columns]
        return row[-self.shape[1] :] if self.header else None

    def body(self, rows: Iterator[list[str]]) -> Iterator[tuple[str, list[str]]]:
        """Each row's name and its entries."""
        for row in islice(rows, self.titles + self.header, None):
            cells = row[self.columns.start :]
            yield (cells[0], cells[1:]) if self.labelled else ("", cells)


def fit(grid: CellGrid, options: Options) -> Fit:
    frame = _frame(grid, options)
    height, width = frame.shape
    body = list(frame.body(iter(grid.head)))
    lengths = [len(cells) for _, cells in body]
    triangular = all(a < b for a, b in pairwise(lengths))
    if min(height, width) < 2 or (len(set(lengths)) > 1 and not triangular):
        return Fit.NO
    # A few damaged cells do not make it another layout. Reading reports them.
    damaged = {cell for _, cells in body for cell in set(cells) if not _is_entry(cell)}
    if sum(cell in damaged for _, cells in body for cell in cells) > max(sum(lengths) / 50, 1):
        return Fit.NO
    rows_read = [["" if cell in damaged else cell for cell in cells[:width]] for _, cells in body]
    values = np.stack([_entries(cells, width) for cells in rows_read])
    rows, columns = [name for name, _ in body], frame.column_names
    binary = bool(np.isin(values, (0, 1)).all())
    if height == width and frame.labelled and columns and set(rows) <= set(columns):
        return Fit.CERTAIN
    if height == width > 2:
        corner = values[:, : len(values)]
        hollow, symmetric = not corner.diagonal().any(), np.array_equal(corner, corner.T)
        # Three or four edges with their values can be symmetric or hollow by chance.
        if binary or (hollow and symmetric) or (width > 4 and (hollow or symmetric)):
            return Fit.CERTAIN
        bare = width > 4 and not frame.header and not frame.labelled
        if hollow or width > 6 or (bare and values.max() < TIMESTAMP):
            return Fit.POSSIBLE

    # Two-mode matrices are mostly zeros or ones, also where an edge table has its ends.
    worded = frame.labelled and frame.header and not all(map(is_number, rows))
    zeros = values == 0
    sparse = zeros.mean() > 0.5 and (zeros[:, :2].mean(0) >= 0.5).all()
    if (worded or min(height, width) > 2) and ((binary and zeros.any()) or sparse):
        return Fit.CERTAIN
    no_corner = not grid.head[frame.titles][frame.columns][0]
    # In a wide edge table the ends differ from the values that follow them.
    full = width > 6 and all(all(cells[:width]) for _, cells in body)
    alike = full and 0.5 <= (values[:, :2].max() + 1) / (abs(values[:, 2:]).max() + 1) <= 2
    return Fit.POSSIBLE if alike or (worded and no_corner and width > 2) else Fit.NO


def read(grid: CellGrid, options: Options) -> RawGraph:
    frame = _frame(grid, options)
    height, width = frame.shape
    if min(height, width) < 1:
        raise GraphbenchError(f"{grid.origin} has no rows of numbers. Leave data.format out.")
    names, columns, weights = [], [], []
    for row, (name, cells) in enumerate(frame.body(grid.rows())):
        try:
            values = _entries(cells, width)
        except ValueError as error:
            where = grid.where(row + frame.titles + frame.header)
            raise GraphbenchError(
                f"{where}: {error}. Correct it, or set data.format if this is no matrix."
            ) from error
        names.append(name)
        columns.append(np.flatnonzero(values))
        weights.append(values[columns[-1]])
    titles = frame.column_names
    if titles and _has_margins(names[-1], titles[-1], weights):
        raise GraphbenchError(
            f"{grid.origin}: the last row and column, {shown(names[-1])}, hold totals. Remove them."
        )
    rows = np.repeat(np.arange(height), list(map(len, columns)))
    ends = np.stack([rows, np.concatenate(columns)])
    row_ids = _ids(grid, names) if frame.labelled else None
    column_ids = _ids(grid, titles) if titles else None

    if height == width and not options.bipartite:
        if row_ids is not None and column_ids is not None:
            row_ids, order = _one_set(grid, row_ids, column_ids, ends, options)
            ends[1] = order[ends[1]]
        row_ids = column_ids if row_ids is None else row_ids
    raw = from_entries(
        grid.origin, frame.shape, ends, np.concatenate(weights), options, row_ids, column_ids
    )
    raw.remarks[:0] = [*grid.remarks, f"a {height:,} by {width:,} matrix"]
    return raw


def _has_margins(row: str, column: str, weights: list[np.ndarray]) -> bool:
    """Whether each row ends in its sum, as in a pivot table."""
    named = row == column and plain(row) in {*TOTALS, "all"}
    return named and all(np.isclose(each[:-1].sum(), each[-1:].sum()) for each in weights)


def _entries(cells: list[str], width: int) -> np.ndarray:
    if any(cells[width:]):
        raise ValueError(f"the row has {len(cells)} entries, not {width}")
    try:
        values = np.array(cells[:width], float)
    except ValueError:
        if bad := [cell for cell in cells if not _is_entry(cell)]:
            raise ValueError(f"{shown(bad[0])} is not a number") from None
        spelled = [WORDS.get(cell.lower(), cell.replace(",", ".")) for cell in cells[:width]]
        values = np.array(spelled, float)
    return np.pad(np.nan_to_num(values, posinf=0, neginf=0), (0, width - len(values)))


def _is_entry(cell: str) -> bool:
    return is_number(cell) or cell.lower() in WORDS


def _frame(grid: CellGrid, options: Options) -> Frame:
    """Words mark a header or row names. Numbers are taken for them where that makes it square."""
    head = grid.head
    longest = max(map(len, head[len(head) // 2 :]))

    def is_title(row: list[str]) -> bool:
        filled = [cell for cell in row if cell]
        return not all(map(_is_entry, filled[-1:])) and (
            len(filled) < 2 or (len(row) not in (longest - 1, longest) and len(head[-1]) == longest)
        )

    titles = next((index for index, row in enumerate(head) if not is_title(row)), 0)
    head = head[titles:]
    used = {column for row in head for column, cell in enumerate(row) if cell} or {0}
    columns = slice(min(used), max(used) + 1)
    first, *rest = (row[columns] or [""] for row in head)
    if rest and len(first) + 1 == len(rest[0]) == len(rest[-1]):  # R leaves out the corner
        first = ["", *first]
    corner, top, side = first[0], first[1:], [row[0] for row in rest]

    def distinct(cells: list[str]) -> bool:
        return len(set(cells)) == len(cells) and all(cells)

    top_words, side_words = (sum(map(_is_entry, cells)) < len(cells) / 2 for cells in (top, side))
    marked = not is_number(corner) and distinct(top) and distinct(side)
    both = marked and (not corner or not (top_words or side_words) or set(side) <= set(top))
    headers = [True] if both or top_words else [False, True] if distinct(first) else [False]
    labels = [True] if both or side_words else [False, True] if distinct(side) else [False]
    if options.header is not None:
        headers = [options.header]
    frames = [Frame(grid, titles, columns, *choice) for choice in product(headers, labels)]
    if square := [frame for frame in frames if frame.shape[0] == frame.shape[1]]:
        return square[0]
    rising = all(map(is_integer, side)) and all(int(a) < int(b) for a, b in pairwise(side))
    header = headers[-1] if counts_up(first) and len(first) > 2 else headers[0]
    return Frame(
        grid, titles, columns, header, labels[-1] if rising and len(side) > 2 else labels[0]
    )


def _ids(grid: CellGrid, names: list[str]) -> pa.Array:
    ids = texts_of(names)
    if len(ids.unique()) < len(ids) or "" in names:
        name = next(name for name in names if not name or names.count(name) > 1)
        problem = f"two are named {shown(name)}" if name else "one has no name"
        raise GraphbenchError(
            f"{grid.origin}: of the matrix's rows or columns, {problem}. Give each its own name."
        )
    return ids


def _one_set(
    grid: CellGrid, rows: pa.Array, columns: pa.Array, ends: np.ndarray, options: Options
) -> tuple[pa.Array, np.ndarray]:
    """The ids of a square matrix that is labelled on both sides, and each column's node."""
    order = positions_in(rows, columns)
    if (order >= 0).all():
        return rows, order
    row_names, column_names = rows.to_pylist(), columns.to_pylist()
    in_order = np.arange(len(rows))

    def are_defaults(names: list[str]) -> bool:
        return counts_up([re.sub("^[VX]", "", name) for name in names])

    # R's make.names turns 7 into X7, and "a b" into a.b.
    mangled = [re.sub(r"^(?=\d)", "X", re.sub(r"\W", ".", name)) for name in row_names]
    if mangled == column_names or (are_defaults(row_names) and are_defaults(column_names)):
        return rows, in_order
    pairs = set(zip(*ends.tolist(), strict=True))
    like_a_graph = all(a != b for a, b in pairs) or all((b, a) in pairs for a, b in pairs)
    unnamed_side = are_defaults(row_names) or are_defaults(column_names)
    if options.bipartite is False or (like_a_graph and unnamed_side):
        return columns if are_defaults(row_names) else rows, in_order
    raise GraphbenchError(
        f"{grid.origin}: the rows ({listed(row_names, 3)}) and the columns "
        f"({listed(column_names, 3)}) have different names. Set data.bipartite=true if they are "
        "two kinds of node, or data.bipartite=false if row 1 and column 1 are one node."
    )
