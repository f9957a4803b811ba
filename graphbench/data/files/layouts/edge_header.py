"""Whether an edge table's first row names its columns."""

import re
from dataclasses import replace

from graphbench.data.files.ids import encoded
from graphbench.data.files.layouts.end_columns import end_columns, known_ends
from graphbench.data.files.options import Options
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import (
    is_integer,
    is_number,
    kind_of,
    named_ends,
    paired_ends,
    plain,
)
from graphbench.data.files.wording import listed
from graphbench.errors import GraphbenchError


def headed(table: RawTable, options: Options) -> RawTable:
    """The table with its names, if it has any in its first row or in a comment above."""
    if options.header is False:
        return table
    first = table.row(0)
    asked = {
        plain(key) for key in (*(options.ends or ()), options.relation) if isinstance(key, str)
    }
    if asked and asked <= set(map(plain, first)):
        return table.with_header()
    for comment in reversed(table.comments) if named_ends(first) is None else ():
        known = asked <= set(map(plain, comment)) if asked else known_ends(comment)
        if known and len(comment) == len(first):
            return replace(table, names=comment)
    if options.header or (not asked and _starts_with_header(table, options)):
        return table.with_header()
    return table


def _starts_with_header(table: RawTable, options: Options) -> bool:
    first, everywhere = table.row(0), range(len(table.columns))
    below = [[cell for cell in table.head(column)[1:] if cell] for column in everywhere]
    numeric = [bool(cells) and all(map(is_number, cells)) for cells in below]
    words_over_numbers = [numeric[c] and not is_number(first[c] or "0") for c in everywhere]
    settled = options.ends or options.relation or options.format == "triples"
    ends = list(known_ends(first) or (end_columns(table, options)[:2] if settled else (0, 1)))
    if not first[0] and len(first) > 2:  # over the index that pandas and R write
        return True
    body = table.with_header()
    is_node = [body.holds(first[end], ends) for end in ends]

    def like_the_rest(column: int) -> bool:
        shapes = {re.sub(r"\d+", "0", cell) for cell in below[column]}
        return re.search(r"\d", first[column]) is not None and (
            re.sub(r"\d+", "0", first[column]) in shapes
        )

    if named_ends(first):
        if not any(is_node) or any(words_over_numbers):
            return True
    elif _numbers_that_could_be_names(table, below, any(is_node)):
        pass
    elif any(is_node):
        return False
    elif any(words_over_numbers) and not any(is_number(first[end]) for end in ends):
        return True
    elif all(map(like_the_rest, ends)) or len(table) == 1:
        return False
    elif paired_ends(first) or None not in [kind_of(first[end]) for end in ends]:
        return True
    raise GraphbenchError(
        f"{table.where(0)}: {listed(first)} could be a header or an edge. "
        "Set data.header=true or data.header=false."
    )


def _numbers_that_could_be_names(table: RawTable, below: list[list[str]], is_node: bool) -> bool:
    """Whether the first row could be pandas' header 0,1 or the counts of nodes and edges."""
    first = table.row(0)
    if len(table) < 5:
        return False
    if first == list(map(str, range(len(first)))):
        fractions = any(not any(map(is_integer, cells)) for cells in below[2:])
        # In a CSV of nodes from 1 on, it would give node 0 its only edge. Trees do have such ends.
        nodes = {*below[0], *below[1]}
        from_one = table.origin.endswith(".csv") and len(below[0]) > max(1.5 * len(nodes), 20)
        lone_zero = from_one and not table.select(slice(1, None)).holds("0", [0, 1])
        return not is_node or fractions or lone_zero or _out_of_order(below[0], below[1])
    counts = [cell for cell in first if cell]
    if len(counts) < 2 or counts[-1] != str(len(table) - 1) or len(set(counts[:-1])) > 1:
        return False
    body = table.select(slice(1, None))
    ids = encoded(body.text(0), body.text(1))[0].to_pylist()
    if not all(map(is_integer, [counts[0], *ids])):
        return False
    return 0 <= int(counts[0]) - max(map(int, ids)) <= 1 or int(counts[0]) == len(ids)


def _out_of_order(*columns: list[str]) -> bool:
    """Whether the rows are neither sorted nor numbered as they come, so 0,1 would not be first."""
    if len(columns[0]) < 20 or not all(is_integer(cell) for cells in columns for cell in cells):
        return False
    numbers = [list(map(int, cells)) for cells in columns]
    return min(each[0] for each in numbers) > 3 and all(each != sorted(each) for each in numbers)
