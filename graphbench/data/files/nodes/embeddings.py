"""The embeddings that graphbench wrote, as a table of attributes."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files.ids import positions_in
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.wording import listed, shown
from graphbench.errors import GraphbenchError

KEYS = ("node", "target", "graph")


def are_embeddings(table: RawTable) -> bool:
    """They are known by the names of their columns, since a CSV file keeps no other record."""
    names = table.names or table.row(0)
    vectors = [name for name in names if name not in KEYS]
    counting = vectors == [f"d{index}" for index in range(len(vectors))]
    return bool(vectors) and counting and bool({"node", "graph"} & set(names))


def vectors_of(table: RawTable, raw: RawGraph, name: str) -> RawTable:
    """A column `node` and the vectors, from the rows that belong to the graph called `name`."""
    table = table if table.names else table.with_header()
    names = table.names or []
    key = names.index("node" if "node" in names else "graph")
    if "target" in names:
        table = _of_target(table, names.index("target"), name)
    if "node" not in names:  # each node gets the vector of its whole graph
        members = pa.array(raw.member_names or (name,))
        rows = positions_in(table.text(key).combine_chunks(), members)
        if (rows < 0).any():
            raise GraphbenchError(
                f"{table.origin} has no vector for the graph {shown(members[rows.argmin()])}. "
                "Embed that graph too."
            )
        rows = rows[np.zeros(len(raw.ids), int) if raw.member_of is None else raw.member_of]
        columns = [column.take(rows) for column in table.columns]
        columns[key] = pa.chunked_array([raw.ids])
        table = replace(table, columns=columns, lines=None)
    table = replace(table, names=[*names[:key], "node", *names[key + 1 :]])
    return table.without([c for c, each in enumerate(names) if each in KEYS and c != key])


def _of_target(table: RawTable, column: int, name: str) -> RawTable:
    targets = table.text(column).unique()
    (position,) = positions_in(targets, pa.array([name]))
    if position < 0 and len(targets) > 1:
        raise GraphbenchError(
            f"{table.origin} holds vectors for {listed(targets.to_pylist())}, and this graph is "
            f"called {shown(name)}. Give data.target as it was when they were written."
        )
    return table.select(np.asarray(pc.equal(table.text(column), targets[max(position, 0)])))
