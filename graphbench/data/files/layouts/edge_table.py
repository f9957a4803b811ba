"""Which rows and columns of a table are edges."""

import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
import torch

from graphbench.data.files import vocabulary
from graphbench.data.files.ids import encoded
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import is_number, named, named_ends, paired_ends, plain
from graphbench.data.files.wording import listed
from graphbench.data.network import Labels
from graphbench.errors import GraphbenchError


def from_edge_table(table: RawTable, options: Options) -> RawGraph:
    if len(table.columns) < 2:
        raise GraphbenchError(
            f"{table.origin} has one column, but an edge needs two nodes. Part them with a comma, "
            "semicolon, tab, | or space."
        )
    if table.names is None:
        table = _headed(table, options)
    if not len(table):
        raise GraphbenchError(f"{table.origin} is empty: it has a header but no edges.")
    if table.names is None and not (options.format or options.ends or options.relation):
        _refuse_other_layouts(table)
    *ends, relation = _columns(table, options)
    used = [column for column in (*ends, relation) if column is not None]
    if len(set(used)) < len(used):
        raise GraphbenchError(f"data.ends and data.relation name a column of {table.origin} twice.")
    first, second, *kinds = (_filled(table, column) for column in used)

    header = "no header" if table.names is None else "header"
    remarks = [*table.remarks, f"{header}, read {table.titles(used)}"]
    if ignored := [column for column in range(len(table.columns)) if column not in used]:
        remarks[-1] += f", ignored {table.titles(ignored)}"
    if table.comments and table.comments[0][:1] == ["bip"]:
        # KONECT numbers each side of a bipartite graph from 1.
        first = pc.binary_join_element_wise("left", first, "/")
        second = pc.binary_join_element_wise("right", second, "/")
        remarks.append("bipartite, so ids start with left/ or right/")
    raw = RawGraph(table.origin, *encoded(first, second), remarks=remarks)
    if kinds:
        names, (positions,) = encoded(*kinds)
        relations = Labels.from_values(names.to_pylist())
        raw.relations = replace(relations, values=relations.values[torch.from_numpy(positions)])
    return raw


def _filled(table: RawTable, column: int) -> pa.ChunkedArray:
    cells = table.text(column)
    if (row := pc.index(cells, "").as_py()) >= 0:
        raise GraphbenchError(
            f"{table.where(row)}: {table.title(column)} is empty in {listed(table.row(row))}. "
            "Complete the row or remove it."
        )
    return cells


def _headed(table: RawTable, options: Options) -> RawTable:
    """The table with its names, if it has any in its first row or in a comment above."""
    if options.header is False:
        return table
    if table.comments and table.comments[0][:1] == ["MatrixMarket"]:
        raise GraphbenchError(f"{table.origin} is a Matrix Market file. Set data.format=mtx.")
    first = table.row(0)
    asked = {
        plain(key) for key in (*(options.ends or ()), options.relation) if isinstance(key, str)
    }
    if asked and asked <= set(map(plain, first)):
        return table.with_header()
    for comment in reversed(table.comments) if named_ends(first) is None else ():
        known = asked <= set(map(plain, comment)) if asked else _known_ends(comment)
        if known and len(comment) == len(first):
            return replace(table, names=comment)
    if options.header or (not asked and _starts_with_header(table, options)):
        return table.with_header()
    return table


def _known_ends(names: list[str]) -> tuple[int, int] | None:
    return named_ends(names) or paired_ends(names)


def _starts_with_header(table: RawTable, options: Options) -> bool:
    first, everywhere = table.row(0), range(len(table.columns))
    below = [[cell for cell in table.head(column)[1:] if cell] for column in everywhere]
    numeric = [bool(cells) and all(map(is_number, cells)) for cells in below]
    words_over_numbers = [numeric[c] and not is_number(first[c] or "0") for c in everywhere]
    ends = list(_known_ends(first) or _columns(table, options)[:2])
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
    elif any(is_node):
        return False
    elif any(words_over_numbers) and not any(is_number(first[end]) for end in ends):
        return True
    elif all(map(like_the_rest, ends)) or len(table) == 1:
        return False
    elif paired_ends(first):
        return True
    raise GraphbenchError(
        f"{table.where(0)}: {listed(first)} could be a header or an edge. "
        "Set data.header=true or data.header=false."
    )


def _columns(table: RawTable, options: Options) -> tuple[int, int, int | None]:
    """The two ends and the relation."""
    names, width = table.names or [], len(table.columns)
    relation = None
    if options.relation is not None:
        relation = table.find("data.relation", options.relation)
    elif options.format != "edges":
        relation = next(iter(named(names, vocabulary.RELATIONS)), None)
    extras = named(names, vocabulary.EDGE_EXTRAS if width > 2 else vocabulary.NEVER_ENDS)
    free = [column for column in range(width) if column != relation and column not in extras]
    triples = options.format == "triples"

    if options.ends:
        first, second = (table.find("data.ends", key) for key in options.ends)
    elif known := _known_ends(names):
        first, second = known
    elif triples and relation is None and len(free) >= 3:
        first, relation, second = free[:3]
    elif len(free) < 2 or (names and len(free) > 2):
        raise GraphbenchError(
            f"{table.origin}: which two of {table.titles(list(range(width)))} hold the nodes? "
            "Name them with data.ends=[first,second], or set data.format=triples for head, "
            "relation, tail."
        )
    else:
        first, second = free[:2]
    if triples and relation is None:
        others = [column for column in range(width) if column not in (first, second)]
        if len(others) != 1:
            raise GraphbenchError(
                f"data.format=triples needs a column of relations, and {table.origin} has "
                f"{table.titles(list(range(width)))}. Name it with data.relation."
            )
        relation = others[0]
    return first, second, relation


def _refuse_other_layouts(table: RawTable) -> None:
    """Tables whose first two columns would give a graph, but a wrong one."""
    width = len(table.columns)
    if width == 2:
        return
    if width == len(table):
        cells = {cell for column in range(width) for cell in table.head(column)}
        if cells <= {"0", "1", "0.0", "1.0"}:
            raise GraphbenchError(
                f"{table.origin} looks like an adjacency matrix. Save it as Matrix Market or as "
                "one edge a row, or set data.format=edges if it is that."
            )
    heads, middles, tails = (set(table.head(column, 10_000)) for column in range(3))
    tails.discard("")
    # A third column of numbers is usually weights, which may happen to equal some heads.
    numbers = all(map(is_number, tails))
    could_be_nodes = not numbers or (heads & tails and len(middles) < len(tails))
    if could_be_nodes and len(middles) < len(heads | tails) and not middles & (heads | tails):
        raise GraphbenchError(
            f"{table.origin}: the second column ({listed(sorted(middles), 3)}) looks like "
            "relations. Set data.format=triples, or data.format=edges if it holds nodes."
        )
