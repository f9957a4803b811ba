"""Two columns of ids become nodes, without being split, merged or dropped on the way."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files.edge_values import of_table
from graphbench.data.files.ids import (
    PLAIN_INTEGER,
    POINT_ZERO,
    SCIENTIFIC,
    as_text,
    encoded,
    matching,
    two_sides,
    whole_numbers,
)
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import NO_ID, ROLES, kind_of, named_ends, plain
from graphbench.data.files.wording import counted, listed, shown
from graphbench.errors import GraphbenchError

MARKED_MISSING = "\0"  # stands for a cell that its writer marked as missing; no text file holds it
FLOAT = f"{POINT_ZERO}|{SCIENTIFIC}"
CUT_BY_EXCEL = r"^-?[0-9]([.,][0-9]{1,5})?E\+(1[1-9]|[2-9][0-9])$"  # six digits of twelve or more


def from_ends(
    table: RawTable, first: int, second: int, options: Options, alone: Sequence[str] = ()
) -> RawGraph:
    """The other columns become the edges' values. `alone` are further nodes, without edges."""
    columns = [first, second]
    ids, ends = encoded(*(_cells(table, column) for column in columns))
    if alone:
        ids = pa.concat_arrays([ids, pa.array(alone, pa.string())]).unique()
    raw = RawGraph(table.origin, ids, ends, remarks=list(table.remarks))
    if table.names is not None:
        raw.end_names = (table.names[first], table.names[second])
    raw.column_titles = tuple(map(table.title, range(len(table.columns))))
    _refuse_dictionaries(table, second)
    missing = _missing(table, columns, raw, options)
    if options.numeric_ids is not False:
        _merge_floats(table, raw, missing, options)
    konect = bool(table.comments) and table.comments[0][:1] == ["bip"]
    if options.bipartite or (konect and options.bipartite is None):
        _part_sides(raw, konect)
    elif options.bipartite is None:
        _refuse_shared_numbers(table, raw)
    raw.edge_columns = of_table(table, columns)
    if missing:
        _drop(raw, missing)
    return raw


def _cells(table: RawTable, column: int) -> pa.ChunkedArray:
    cells = table.columns[column]
    if pa.types.is_floating(cells.type):
        exact = 2 ** (np.finfo(cells.type.to_pandas_dtype()).nmant + 1)
        if (row := pc.index(pc.greater(pc.abs(cells), float(exact)), True).as_py()) >= 0:
            raise _lost_digits(table, row, table.row(row)[column])
    return as_text(cells).fill_null(MARKED_MISSING if table.marks_missing else "")


def _lost_digits(table: RawTable, row: int, cell: str) -> GraphbenchError:
    return GraphbenchError(
        f"{table.where(row)}: the id {shown(cell)} was rounded as a number, so different nodes may "
        "have become one. Export the table again with its ids as text."
    )


def _first_row(raw: RawGraph, position: int) -> int:
    return int((raw.ends == position).any(0).argmax())


def _refuse_dictionaries(table: RawTable, column: int) -> None:
    if any(re.fullmatch(r"\{('.*)?\}", cell) for cell in table.head(column, 200)):
        raise GraphbenchError(
            f"{table.origin} has edge dictionaries where nodes should be, as networkx's multiline "
            "adjacency list does. Save it with write_edgelist or write_graphml."
        )


def _missing(table: RawTable, columns: list[int], raw: RawGraph, options: Options) -> set[str]:
    """The cells that stand for no node."""
    named = {"null" if cell is None else str(cell) for cell in options.missing_ids or ()}
    words = pa.array(sorted({"", MARKED_MISSING, *NO_ID, *named}))
    found = {raw.ids[i].as_py(): int(i) for i in np.flatnonzero(pc.is_in(raw.ids, words))}
    if "" in found and "" not in named:
        row = _first_row(raw, found[""])
        column = columns[int(raw.ends[0, row] != found[""])]
        raise GraphbenchError(
            f"{table.where(row)}: {table.title(column)} is empty in {listed(table.row(row))}. "
            "Complete the row, or set \"data.missing_ids=['']\" to read it as a node alone."
        )
    if options.missing_ids is not None:
        lowered = {"", MARKED_MISSING, *(cell.lower() for cell in named)}
        return {cell for cell in found if cell.lower() in lowered}
    missing = {MARKED_MISSING} & set(found)
    if missing or not found:  # where missing cells are marked, the word NA is a node
        return missing
    others = raw.ids.filter(pc.invert(pc.is_in(raw.ids, words)))
    if len(others) and matching(others, f"{PLAIN_INTEGER}|{FLOAT}").all():
        return set(found)
    for cell, position in found.items():
        times = np.count_nonzero(raw.ends == position, axis=1)
        among_codes = cell == "NA" and matching(others, "^[A-Z]{2}$").sum() > len(others) / 2
        like_a_gap = times.max() > 2 or (times.max() > 1 and times.min() == 0)
        if like_a_gap and not among_codes:
            raise GraphbenchError(
                f"{table.where(_first_row(raw, position))}: {shown(cell)} could be a node or a "
                f'missing end. Set "data.missing_ids=[{cell!r}]" if it is missing, or '
                "data.missing_ids=[] if it is a node."
            )
    return set()


def _drop(raw: RawGraph, missing: set[str]) -> None:
    """Removes the missing ids and their rows, whose other ends stay."""
    cells = pa.array([f"{side}{cell}" for cell in missing for side in ("", "left/", "right/")])
    absent = np.asarray(pc.is_in(raw.ids, cells))
    kept = ~absent[raw.ends].any(0)
    raw.ids = raw.ids.filter(~absent)
    raw.keep_rows(kept)
    raw.ends = (np.cumsum(~absent, dtype=np.int32) - 1)[raw.ends]
    spelled = listed(sorted(cell.replace(MARKED_MISSING, "NA") for cell in missing))
    raw.remarks.append(f"no edge from {counted(int((~kept).sum()), 'row')} with the end {spelled}")


def _merge_floats(table: RawTable, raw: RawGraph, missing: set[str], options: Options) -> None:
    """Reads 7.0 as 7 among integers. Where both occur, the user decides."""
    floats = np.flatnonzero(matching(raw.ids, f"{FLOAT}|{CUT_BY_EXCEL}"))
    if not len(floats):
        return
    spelled = raw.ids.take(floats)
    rounded = np.abs(np.asarray(pc.replace_substring(spelled, ",", ".").cast(pa.float64()))) > 2**53
    if len(lost := floats[rounded | matching(spelled, CUT_BY_EXCEL)]):
        raise _lost_digits(table, _first_row(raw, lost[0]), raw.ids[lost[0]].as_py())
    wholes = whole_numbers(raw.ids)
    ids, (positions,) = encoded(wholes)
    if not options.numeric_ids:
        if len(ids) < len(wholes):
            twin = floats[np.bincount(positions)[positions[floats]].argmax()]
            raise GraphbenchError(
                f"{table.where(_first_row(raw, twin))}: {shown(raw.ids[twin])} and "
                f"{shown(wholes[twin])} could be one node or two. Set data.numeric_ids=true for "
                "one, or data.numeric_ids=false for two."
            )
        nodes = len(ids) - len(missing)
        if len(floats) == nodes or matching(ids, PLAIN_INTEGER).sum() < nodes:
            return
    example = f"{shown(spelled[0])} as {shown(wholes[floats[0]])}"
    raw.remarks.append(f"read {counted(len(floats), 'id')} by value, such as {example}")
    raw.ids, raw.ends = ids, positions[raw.ends]


def _part_sides(raw: RawGraph, prefixed: bool) -> None:
    """An id in the first column and the same id in the second become two nodes."""
    on_right = np.bincount(raw.ends[1], minlength=len(raw.ids)) > 0
    on_left = (np.bincount(raw.ends[0], minlength=len(raw.ids)) > 0) | ~on_right
    raw.ids, remark = two_sides(raw.ids.filter(on_left), raw.ids.filter(on_right), prefixed)
    left, right = (np.cumsum(side, dtype=np.int32) - 1 for side in (on_left, on_right))
    raw.ends = np.stack([left[raw.ends[0]], right[raw.ends[1]] + left[-1] + 1])
    raw.remarks.append(remark)


def _refuse_shared_numbers(table: RawTable, raw: RawGraph) -> None:
    """Users and items are often both numbered from 1."""
    if raw.end_names is None:
        return
    kinds = set(map(kind_of, raw.end_names))
    stems = [plain(name).removesuffix("id") for name in raw.end_names]
    if None not in kinds and len(kinds) == 2:
        shared = np.intersect1d(*raw.ends)
    elif all(plain(name).endswith("id") for name in raw.end_names) and not _akin(*stems):
        # Unfamiliar names may be two roles of one kind, but those seldom link to themselves.
        shared = raw.ends[0, raw.ends[0] == raw.ends[1]]
    else:
        return
    numbers = raw.ids.take(shared).filter(matching(raw.ids.take(shared), r"^\d+$"))
    if len(numbers):
        raise GraphbenchError(
            f"{table.origin}: {listed(raw.end_names)} both hold the id {shown(numbers[0])}. Set "
            "data.bipartite=true if they are two kinds of node, or data.bipartite=false if not."
        )


def _akin(first: str, second: str) -> bool:
    """Whether names such as from and to, payer and payee, or user and friend are of one kind."""
    roles = re.search(ROLES, f"{first} {second}")
    return bool(roles or named_ends([first, second])) or first[:3] == second[:3]
