"""Several graphs side by side, as the members of one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphbench.data.files.edge_values import as_column
from graphbench.data.files.ids import Column
from graphbench.data.files.raw_graph import RawGraph
from graphbench.errors import GraphbenchError


def union(origin: str, members: Sequence[RawGraph], names: Sequence[str]) -> RawGraph:
    """A node's id is its graph's name, a slash and its own id."""
    sizes = [len(member.ids) for member in members]
    if not all(sizes):
        raise GraphbenchError(f"{origin}: graph {names[sizes.index(0)]} has no nodes. Remove it.")
    starts = np.cumsum([0, *sizes[:-1]])
    ids = [pc.binary_join_element_wise(n, m.ids, "/") for n, m in zip(names, members, strict=True)]
    node_keys = dict.fromkeys(key for member in members for key in member.node_data)
    edge_keys = dict.fromkeys(key for member in members for key in member.edge_columns)
    raw = replace(
        RawGraph(origin, pa.concat_arrays(ids), members[0].ends),
        ends=np.hstack([m.ends + start for m, start in zip(members, starts, strict=True)]),
        mirrored=all(member.mirrored for member in members),
        oriented=all(member.oriented for member in members),
        column_titles=members[0].column_titles,
        end_names=members[0].end_names,
        edge_columns={key: _edge_column(members, key) for key in edge_keys},
        node_data={key: _node_values(members, key) for key in node_keys},
        own_labels=members[0].own_labels,
        own_attributes=members[0].own_attributes,
        member_of=np.repeat(np.arange(len(members)), sizes),
        member_names=tuple(names),
        remarks=list(dict.fromkeys(remark for member in members for remark in member.remarks))[:4],
    )
    if all(member.directed is not None for member in members):
        raw.set_direction(np.concatenate([_directed_rows(member) for member in members]))
    return raw


def one_or_union(origin: str, members: Sequence[RawGraph]) -> RawGraph:
    """A file of several graphs is one set of graphs, numbered from 0."""
    if not members:
        raise ValueError("it holds no graph")
    names = list(map(str, range(len(members))))
    return members[0] if len(members) == 1 else union(origin, members, names)


def _directed_rows(raw: RawGraph) -> np.ndarray:
    return np.full(raw.ends.shape[1], raw.directed) if raw.undirected is None else ~raw.undirected


def _node_values(members: Sequence[RawGraph], key: str) -> object:
    parts = [member.node_data.get(key, [None] * len(member.ids)) for member in members]
    if all(hasattr(part, "tocsr") for part in parts) and len({p.shape[1] for p in parts}) == 1:
        from scipy.sparse import vstack

        return vstack(parts)
    return [value for part in parts for value in part]


def _edge_column(members: Sequence[RawGraph], key: str) -> Column:
    parts = [m.edge_columns.get(key, pa.nulls(m.ends.shape[1])) for m in members]
    return as_column([value for part in parts for value in part.to_pylist()])
