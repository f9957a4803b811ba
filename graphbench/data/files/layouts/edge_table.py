"""One edge, or one triple, a row."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from graphbench.data.files.edge_reading import cut_off
from graphbench.data.files.ids import as_text
from graphbench.data.files.layouts.edge_header import headed
from graphbench.data.files.layouts.edge_index import WIDEST_EDGE_ROW
from graphbench.data.files.layouts.end_columns import end_columns
from graphbench.data.files.layouts.ends import from_ends
from graphbench.data.files.layouts.fit import Fit
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.dialect import TITLE_LINES
from graphbench.data.files.tables.grid import CellGrid
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import (
    NO_ID,
    TOTALS,
    is_integer,
    is_number,
    named_ends,
    paired_ends,
    plain,
)
from graphbench.data.files.wording import counted, listed
from graphbench.errors import GraphbenchError

KONECT = {"sym": False, "asym": True, "bip": None}  # its first word, and whether that is directed


def fit(grid: CellGrid, options: Options) -> Fit:
    head = grid.head
    words = [re.split(r"[\s,;|]+", comment) for comment in grid.comments]
    if any(map(named_ends, words)) or (words and words[0][0] in KONECT):
        return Fit.CERTAIN
    for row in head[:TITLE_LINES]:
        if ends := named_ends(row):
            elsewhere = {cell for other in head if other != row for cell in other}
            if not elsewhere & {row[end] for end in ends}:
                return Fit.CERTAIN
    # These would leave most of the file unread.
    rows = [[cell for cell in row if cell] for row in head]
    numbers = [row for row in rows if all(map(is_number, row[:50]))]
    ragged = len({len(row) for row in numbers}) > 3
    flat = len(numbers) > 1 and len(numbers[0]) > max(WIDEST_EDGE_ROW, 3 * grid.count)
    zeros = sum(len(row) > 2 and not re.search("[1-9]", row[0] + row[1]) for row in numbers)
    return Fit.NO if ragged or flat or zeros > max(len(head) / 2, 2) else Fit.POSSIBLE


def fit_triples(grid: CellGrid, options: Options) -> Fit:
    """Without a header, a middle column of few values that are never nodes may be relations."""
    if options.header or len(grid.head[-1]) < 3 or paired_ends(grid.head[0]):
        return Fit.NO
    sample = islice(grid.rows(), 10_000 if len(grid.head[-1]) < WIDEST_EDGE_ROW else 0)
    rows = [row for row in sample if len(row) > 2 and row[0] and not row[2].startswith("{")]
    if len(rows) > 1 and is_number(rows[1][2]) and not is_number(rows[0][2]):
        return Fit.NO  # a header, whose names say more
    heads, middles, tails = ({row[column] for row in rows} - {""} for column in range(3))
    # A third column of numbers is usually weights, which may happen to equal some heads.
    numbers = all(is_number(cell) or cell in NO_ID for cell in tails)
    could_be_nodes = not numbers or (heads & tails and len(middles) < len(tails))
    few = len(middles) < len(heads | tails) and not middles & (heads | tails)
    return Fit.POSSIBLE if could_be_nodes and few else Fit.NO


def read(grid: CellGrid, options: Options) -> RawGraph:
    table = grid.table()
    if len(table.columns) < 2:
        raise GraphbenchError(
            f"{table.origin} has one column, but an edge needs two nodes. Part them with a comma, "
            "semicolon, tab, | or space."
        )
    if table.names is None:
        table = headed(table, options)
    if not len(table):
        raise GraphbenchError(f"{table.origin} is empty: it has a header but no edges.")
    first, second, relation = end_columns(table, options)
    if table.names is not None:
        _refuse_units(table, first, second)
    table = _without_total(table, first, second)
    if relation is not None and (row := pc.index(table.text(relation), "").as_py()) >= 0:
        if options.relation is not None or options.format == "triples":
            raise GraphbenchError(
                f"{table.where(row)}: {table.title(relation)} is empty in "
                f"{listed(table.row(row))}. Complete the row or remove it."
            )
        relation = None  # an optional column of notes

    used = [column for column in (first, second, relation) if column is not None]
    remark = f"{'no header' if table.names is None else 'header'}, read {table.titles(used)}"
    raw = from_ends(replace(table, remarks=(*table.remarks, remark)), first, second, options)
    _take_direction(raw, grid.comments)
    if grid.comments and re.match(r"(a?sym|bip)\s+dynamic", grid.comments[0]) and raw.edge_columns:
        cut_off(raw, options)  # or a later removal would show
        _apply_removals(raw)
    if relation is not None:
        raw.take_relations(table.title(relation))
    return raw


def _refuse_units(table: RawTable, *ends: int) -> None:
    """A row of words between the header and the numbered nodes would become an edge."""
    columns = [table.head(end) for end in ends]
    words = not any(is_number(cells[0]) or cells[0] in ("", *NO_ID) for cells in columns)
    if words and len(table) > 5 and all(all(map(is_integer, cells[1:])) for cells in columns):
        raise GraphbenchError(
            f"{table.where(0)}: {listed(table.row(0))} looks like units or a second header. "
            "Remove it, or move it further down if it is an edge."
        )


def _without_total(table: RawTable, first: int, second: int) -> RawTable:
    """Leaves out a last row such as `Total,3`."""
    last, body = table.row(len(table) - 1), table.select(slice(0, -1))
    word = next((cell for cell in last if cell), "")
    sums = [cell for cell in last if cell and cell != word]
    if plain(word) not in TOTALS or not len(body) or not all(map(is_number, sums)):
        return table
    ends = [first, second]
    # Total is also a company, whose row would be like the others: a word, then a numbered node.
    like_the_rest = all(
        last[end] and is_number(last[end]) == is_number(body.row(len(body) - 1)[end])
        for end in ends
    )
    if body.holds(word, ends) or (like_the_rest and str(len(body)) not in sums):
        return table
    return replace(body, remarks=(*table.remarks, f"skipped the total row {listed(last)}"))


def _apply_removals(raw: RawGraph) -> None:
    """In KONECT's dynamic networks a row adds (+1) or removes (-1) an edge. The latest holds."""
    changes, *times = (np.asarray(column) for column in raw.edge_columns.values())
    events = pd.DataFrame((raw.ends if raw.directed else np.sort(raw.ends, axis=0)).T)
    if times:
        events = events.iloc[np.argsort(times[0], kind="stable")]
    latest = ~events.duplicated(keep="last").sort_index().to_numpy()
    raw.keep_rows(latest & (changes > 0))
    raw.remarks.append(f"applied {counted(int((changes < 0).sum()), 'removal')}")


def _take_direction(raw: RawGraph, comments: tuple[str, ...]) -> None:
    """KONECT and SNAP state it in a comment, and Gephi in a column."""
    heading = comments[0].split() if comments else []
    if heading and heading[0] in KONECT:
        raw.directed = KONECT[heading[0]]
        names = {"column 3": "weight", "column 4": "time"}  # as in all of KONECT's files
        raw.edge_columns = {names.get(key, key): cells for key, cells in raw.edge_columns.items()}
        raw.column_titles = tuple(names.get(title, title) for title in raw.column_titles)
    elif stated := re.search(r"(?im)^(un)?directed graph", "\n".join(comments)):
        raw.directed = not stated[1]
    for name in [name for name in raw.edge_columns if plain(name) == "type"]:
        cells = pc.utf8_lower(as_text(raw.edge_columns[name]))
        if set(cells.unique().to_pylist()) <= {"directed", "undirected"}:
            raw.set_direction(np.asarray(pc.equal(cells, "directed")))
            del raw.edge_columns[name]
