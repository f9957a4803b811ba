"""Graphs that come as a record for each node and each edge."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from graphbench.data.files.edge_values import of_records
from graphbench.data.files.ids import texts_of
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.wording import shown
from graphbench.errors import GraphbenchError

Record = dict[Any, Any]
Node = tuple[Hashable, Record]
Edge = tuple[Hashable, Hashable, Record]

NAMES = ("name", "shared name", "shared_name", "label", "Label")  # where tools keep a node's name


def from_records(
    origin: str,
    nodes: Sequence[Node],
    edges: Sequence[Edge],
    directed: bool | Sequence[bool] | None,
) -> RawGraph:
    """A node that only an edge names is a node too. `directed` is for all edges, or for each."""
    records: dict[Hashable, Record] = {}
    for node, record in nodes:
        records[node] = records.get(node, {}) | record
    for first, second, _ in edges:
        records.setdefault(first, {})
        records.setdefault(second, {})
    ids = texts_of(records)
    if ids.null_count or len(ids.unique()) < len(ids):
        name = None if ids.null_count else Counter(ids.to_pylist()).most_common(1)[0][0]
        problem = f"two nodes are both {shown(name)} as text" if name else "a node has no id"
        raise GraphbenchError(f"{origin}: {problem}. Give each node a name of its own.")
    position = {node: index for index, node in enumerate(records)}
    ends = np.fromiter((position[end] for edge in edges for end in edge[:2]), np.int64)
    raw = RawGraph(origin, ids, ends.reshape(-1, 2).T, node_data=of_records([*records.values()]))
    raw.add_edge_columns(of_records([record for *_, record in edges]))
    if isinstance(directed, Sequence):
        raw.set_direction(np.array(directed, bool))
    else:
        raw.directed = directed
    return raw


def take_names(raw: RawGraph, generated_ids: bool, keys: Sequence[str] = NAMES) -> RawGraph:
    """Names replace ids that a tool made up. A table may use either, whichever are the ids."""
    present = [key for key in keys if key in raw.node_data]
    for key in present:
        if (names := _distinct(raw.node_data[key])) is None:
            continue
        if not generated_ids:
            raw.aliases = names
        elif not names.equals(raw.ids):
            raw.ids, raw.aliases = names, raw.ids
            raw.remarks.append(f"nodes named by {shown(key)}")
        return raw
    if generated_ids and present:
        raw.remarks.append(f"nodes named by id, since not each has a {present[0]} of its own")
    return raw


def _distinct(values: Sequence[Any]) -> pa.Array | None:
    names = texts_of(value if value != "" else None for value in values)
    return names if len(names.drop_null().unique()) == len(names) else None
