"""Which columns of an edge table hold the nodes and the relation."""

import re
from itertools import pairwise

from graphbench.data.files import vocabulary
from graphbench.data.files.options import Options
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import (
    counts_up,
    is_integer,
    is_number,
    named,
    named_ends,
    paired_ends,
    plain,
)
from graphbench.errors import GraphbenchError

MEASURE = re.compile(r"-?\d+[.,]\d*[1-9]\d*|\d{4}-\d\d-\d\d.*")  # a fraction or a date


def known_ends(names: list[str]) -> tuple[int, int] | None:
    return named_ends(names) or paired_ends(names)


def end_columns(table: RawTable, options: Options) -> tuple[int, int, int | None]:
    """The two ends and the relation."""
    names, everything = table.names or [], list(range(len(table.columns)))
    relation = None
    if options.relation is not None:
        relation = table.find("data.relation", options.relation)
    elif options.format != "edges":
        relation = next(iter(named(names, vocabulary.RELATIONS)), None)
    wide = len(everything) > 2
    extras = named(names, vocabulary.EDGE_EXTRAS if wide else vocabulary.NEVER_ENDS)
    free = [column for column in everything if column != relation and column not in extras]
    triples = options.format == "triples"

    if options.ends:
        first, second = (table.find("data.ends", key) for key in options.ends)
    elif triples and relation is None and len(free) >= 3 and not known_ends(names):
        first, relation, second = free[:3]
    elif ends := _by_name(table, free) if names else _by_position(table, free):
        first, second = ends
    else:
        raise _which_columns(table)
    if triples and relation is None:
        others = [column for column in everything if column not in (first, second)]
        if len(others) != 1:
            raise GraphbenchError(
                f"data.format=triples needs a column of relations, and {table.origin} has "
                f"{table.titles(everything)}. Name it with data.relation."
            )
        relation = others[0]
    if len({first, second, relation}) < 3:
        raise GraphbenchError(f"data.ends and data.relation name a column of {table.origin} twice.")
    return first, second, relation


def _which_columns(table: RawTable) -> GraphbenchError:
    titles = table.titles(list(range(len(table.columns))))
    advice = (
        "Name them with data.ends=[first,second], or set data.format if a row is not one edge."
        if table.names
        else "Set data.ends=[2,3] if the first column only numbers the rows, or else "
        "data.ends=[1,2] or the like."
    )
    return GraphbenchError(f"{table.origin}: which two of {titles} hold the nodes? {advice}")


def _share_ids(table: RawTable, first: int, second: int) -> bool:
    return bool(set(table.head(first)) & set(table.head(second)) - {""})


def _measures(table: RawTable, column: int) -> bool:
    cells = table.head(column)
    return sum(MEASURE.fullmatch(cell) is not None for cell in cells) > len(cells) / 2


def _by_name(table: RawTable, free: list[int]) -> tuple[int, int] | None:
    names = table.names or []
    if ends := known_ends(names):
        # Such names are also given to times and places: start and end, lat1 and lat2.
        others = [column for column in free if column not in ends]
        if len(others) > 1 and any(_measures(table, end) for end in ends):
            return None
        loose = not named_ends(names) or plain(names[ends[0]]) == "start"
        before = [column for column in others if column < min(ends)]
        return None if loose and len(before) > 1 and _share_ids(table, *before[:2]) else ends
    if len(free) != 2:
        return None
    # A column called id may number the edges, or be one of their ends.
    for column in named(names, {"id"}) if len(names) > 2 else ():
        if not _share_ids(table, *free) or any(_share_ids(table, column, c) for c in free):
            return None
    return free[0], free[1]


def _by_position(table: RawTable, free: list[int]) -> tuple[int, int] | None:
    """The first two columns, unless they are a row index and a node, or measurements."""
    if len(free) < 2:
        return None
    if len(free) > 2:
        measured = any(_measures(table, column) for column in free[:2])
        if _is_index(table, *free[:3]) or (measured and not _share_ids(table, *free[:2])):
            return None
    return free[0], free[1]


def _is_index(table: RawTable, *columns: int) -> bool:
    """Whether the first of these columns could number the rows, with the ends after it."""
    index, second, third = (table.head(column) for column in columns)
    if not all(map(is_integer, index)):
        return False
    shared = bool(set(second) & set(third))
    if any(int(a) >= int(b) for a, b in pairwise(index)):  # shuffled rows keep their numbers
        numbering = len(set(index)) == len(index) and max(map(int, index)) < len(table)
        return numbering and shared and len(set(third)) > 20
    if not any(map(is_number, second + third)):
        return (counts_up(index) or shared) and not third[0].startswith("{")
    if not all(map(is_integer, second + third)):
        return False

    def are_steps(first: list[str], other: list[str]) -> bool:
        """Whether all but one of these pairs are those of a path or ring in order."""
        return sum(abs(int(b) - int(a)) != 1 for a, b in zip(first, other, strict=True)) <= 1

    if counts_up(index) and any(a == b for a, b in zip(index, second, strict=True)):
        return len(set(third)) > 1
    if len(index) < 5 or len(set(third)) < 3:
        return False
    if are_steps(index, second):
        return are_steps(second, third)
    return counts_up(index) or (len(index) >= 20 and shared and len(set(second)) > 2)
