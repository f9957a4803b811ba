"""A node and then its neighbours on each line."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
import pyarrow as pa

from graphbench.data.files.layouts.ends import from_ends
from graphbench.data.files.layouts.fit import Fit
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.grid import CellGrid
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import IDS, counts_up, is_integer, named, plain

MOST_EXAMINED = 100_000  # rows
TITLES = 3  # rows at most
NEIGHBOURS = re.compile(r"neighbou?r|adjacen|friends|connections|links|targets")


def fit(grid: CellGrid, options: Options) -> Fit:
    lists: dict[str, list[str]] = {}
    for _, (node, *neighbours) in islice(_lists(grid, options), MOST_EXAMINED):
        if node in lists:
            return Fit.NO
        # pandas pads short lists, which turns their columns into floats.
        lists[node] = [other.removesuffix(".0") for other in neighbours]
    lengths = {len(neighbours) for neighbours in lists.values()}
    # The comments that networkx's write_adjlist starts with.
    if any(comment.startswith("GMT ") for comment in grid.comments) or _unpacker(grid):
        return Fit.CERTAIN
    if len(lists) < 2 or lengths in ({0}, {1}):
        return Fit.NO

    pairs = [(node, other) for node, neighbours in lists.items() for other in neighbours]
    distinct = set(pairs)
    complete = all(other in lists for _, other in pairs) and len(distinct) == len(pairs)
    mirrored = complete and all((other, node) in distinct for node, other in pairs)
    if (mirrored and len(lists) > 3) or (complete and (0 in lengths or len(lengths) > 2)):
        return Fit.CERTAIN

    # What is left could also be edges with weights. Then the later cells are not nodes.
    later = [other for neighbours in lists.values() for other in neighbours[1:]]
    if not later:
        return Fit.NO
    nodes = {*lists, *(neighbours[0] for neighbours in lists.values() if neighbours)}
    known = sum(other in nodes for other in later) / len(later)
    if len(lengths) > 1:
        numbered = all(map(is_integer, {*nodes, *later}))
        repeats = sum(other == node for node, other in pairs) + len(pairs) - len(distinct)
        return Fit.POSSIBLE if known >= 0.5 or (numbered and not repeats) else Fit.NO
    if not grid.head[0][0]:  # a header over pandas' index, which only numbers the rows
        return Fit.NO
    varied = len(set(later)) > len(lists) / 3 and len(later) >= 10
    unfinished = grid.count > MOST_EXAMINED and known > 0.1
    return Fit.POSSIBLE if varied and (complete or unfinished) else Fit.NO


def read(grid: CellGrid, options: Options) -> RawGraph:
    firsts, seconds, rows, alone = [], [], [], []
    for row, (node, *neighbours) in _lists(grid, options):
        firsts += [node] * len(neighbours)
        seconds += neighbours
        rows += [row] * len(neighbours)
        if not neighbours:
            alone.append(node)
    columns = [pa.chunked_array([cells], pa.string()) for cells in (firsts, seconds)]
    lines = None if grid.lines is None else grid.lines[np.array(rows, int)]
    table = RawTable(grid.origin, columns, None, lines, remarks=(*grid.remarks, "adjacency list"))
    raw = from_ends(table, 0, 1, options, alone)
    raw.mirrored = True
    return raw


def _lists(grid: CellGrid, options: Options) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and its ids."""
    unpack, start = _unpacker(grid), _first_list(grid, options)
    for index, row in islice(enumerate(grid.rows()), start, None):
        if cells := [cell for cell in (unpack(row) if unpack else row) if cell]:
            yield index, cells


def _first_list(grid: CellGrid, options: Options) -> int:
    """How many rows of titles and headings stand above the lists."""
    if options.header is not None:
        return int(options.header)
    rows = [[cell for cell in row if cell] for row in grid.head]
    if grid.head[0][0] == "" and counts_up(rows[0]):  # pandas' header over its index
        return 1
    top = min(TITLES, len(rows) - 1)
    numbered = all(is_integer(row[0].rstrip(":")) for row in rows[top:] if row)
    for index, row in enumerate(rows[:top]):
        is_header = named(row[:1], IDS | {"source"}) and NEIGHBOURS.search(plain("".join(row[1:])))
        if is_header:
            return index + 1
        if numbered and row and is_integer(row[0].rstrip(":")):
            return index
    if numbered:
        return top
    # A title is a phrase, where no id holds a space.
    spaced = [index for index, row in enumerate(rows) if any(" " in cell for cell in row)]
    below = {cell for row in rows[1:] for cell in row}
    return int(spaced == [0] and not below & set(rows[0]) and not _unpacker(grid))


def _unpacker(grid: CellGrid) -> Callable[[list[str]], list[str]] | None:
    """How to cut the rows, if they are like `a: b, c`, or `a` beside one cell `[b, c]`."""
    rows = grid.head[1:] or grid.head
    colons = all(re.match(r"[^:]+:(\s|$)", row[0]) for row in rows)
    if not colons and any(len(row) > 2 for row in rows):
        return None

    def unpack(row: list[str]) -> list[str]:
        node, packed = row[0], ",".join(row[1:])
        if colons:
            node, _, rest = node.partition(":")
            packed = f"{rest},{packed}"
        return [node, *(part.strip(" '\"") for part in re.split(marks, packed.strip("[]{}, ")))]

    # Spaces part the neighbours only where nothing else does, since names may hold them.
    lists = " ".join(cell for row in rows for cell in row[1:])
    spaced = not re.search("[,;|]", lists) and not any(" " in row[0] for row in rows if not colons)
    marks = r"[\s,]" if spaced and (not colons or len(max(rows, key=len)) == 1) else "[,;|]"
    cut = [[cell for cell in unpack(row) if cell] for row in rows]
    nodes = {row[0] for row in cut if row}
    several = [cell for row in cut if len(row) > 2 for cell in row[1:]]
    of_nodes = sum(cell in nodes for cell in several) > len(several) / 2
    numbers = bool(several) and all(map(is_integer, [*nodes, *several]))
    brackets = all(re.fullmatch(r"\[.*\]", row[-1]) for row in rows)
    one_each = len(nodes) == len(rows)
    marked = all(row[0].endswith(":") for row in rows)
    return unpack if one_each and (marked or of_nodes or numbers or brackets) else None
