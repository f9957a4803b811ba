"""Graphs that a Python caller already holds. They go the way of files once they are listed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from graphbench.data.dataset import Dataset
from graphbench.data.files import objects
from graphbench.data.files.layouts.edge_table import from_edge_table
from graphbench.data.files.nodes.annotate import annotated
from graphbench.data.files.options import ColumnKey, Missing, Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.network import Network
from graphbench.errors import GraphbenchError


@dataclass
class InMemory(Dataset):
    source: list[Network]
    target: list[Network]

    def sources(self, seed: int) -> list[Network]:
        return list(self.source)

    def targets(self, seed: int) -> list[Network]:
        return list(self.target)


def to_network(
    graph: Any,
    *,
    name: str = "graph",
    labels: Any = None,
    attributes: Any = None,
    ends: list[ColumnKey] | None = None,
    relation: ColumnKey | None = None,
    missing: Missing | None = None,
) -> Network:
    """From a networkx graph, DGLGraph, PyTorch Geometric Data, sparse matrix or edge DataFrame.

    Labels and attributes are a dict, Series or DataFrame by id, an array in the graph's own node
    order, or names of its node attributes. `ends` and `relation` are columns of a DataFrame.
    """
    raw = _raw_graph(graph, name, Options(ends=ends, relation=relation))
    ordered = not isinstance(graph, pd.DataFrame)
    if labels is not None and not isinstance(labels, str):
        labels = _by_id("labels", labels) or _in_order(raw, "labels", labels, ordered)
    if isinstance(attributes, str):
        attributes = [attributes]
    elif attributes is not None and not _are_names(attributes):
        table = _by_id("attributes", attributes)
        if table is None:
            raw.own_attributes = (_in_order(raw, "attributes", attributes, ordered),)
        attributes = table or raw.own_attributes
    return annotated(raw, name, labels, attributes, Options(id_column=1, missing=missing))


def _raw_graph(graph: Any, name: str, options: Options) -> RawGraph:
    if isinstance(graph, pd.DataFrame):
        if graph.empty:
            raise GraphbenchError(f"{name} is empty: it has no rows.")
        table = RawTable.from_frame(name, graph)
        if list(graph.columns) == list(range(graph.shape[1])):
            return from_edge_table(replace(table, names=None), replace(options, header=False))
        return from_edge_table(table, options)
    if given := options.given():
        raise GraphbenchError(f"{next(iter(given))} applies to a DataFrame only. Leave it out.")
    kind = type(graph)
    if hasattr(kind, "ndata"):
        return objects.from_dgl(name, graph)
    if hasattr(kind, "is_multigraph"):
        return objects.from_networkx(name, graph)
    if hasattr(kind, "tocoo"):
        return objects.from_matrix(name, graph)
    if hasattr(kind, "edge_index"):
        return objects.from_geometric(name, graph)
    advice = " Convert it with its to_homogeneous()." if hasattr(kind, "to_homogeneous") else ""
    raise GraphbenchError(
        f"{name} is a {kind.__name__}, not a networkx graph, DGLGraph, PyTorch Geometric Data, "
        f"scipy sparse matrix or DataFrame of edges.{advice}"
    )


def _are_names(values: Any) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(each, str) for each in values)


def _by_id(key: str, values: Any) -> RawTable | None:
    """A table with the ids first, if the values come with ids."""
    if not isinstance(values, Mapping | pd.Series | pd.DataFrame):
        return None
    if not len(values):
        raise GraphbenchError(f"{key} is empty. Give values by node id, or leave it out.")
    if isinstance(values, pd.DataFrame):
        if "node" in values.columns:  # as graphbench's own embeddings have it
            values = values.set_index("node")
        ids, frame = list(values.index), values.reset_index(drop=True)
    else:
        ids = list(values.keys())
        cells = [objects.plain_values(value) for _, value in values.items()]
        # Labels get no name, since a Series made from an attribute would bear that attribute's.
        name = "value" if key == "labels" else getattr(values, "name", None) or 0
        frame = pd.DataFrame(cells) if np.ndim(cells[0]) else pd.DataFrame({name: cells})
    frame.insert(0, "node", pd.Series(ids, dtype=object))
    return RawTable.from_frame(key, frame)


def _in_order(raw: RawGraph, key: str, values: Any, ordered: bool) -> str:
    """Adds the values to the raw graph's node data, and returns their name there."""
    if not ordered:
        raise GraphbenchError(
            f"{key}: a DataFrame of edges has no order of nodes. Give the {key} by node id."
        )
    values = objects.plain_values(values)
    count = len(values) if hasattr(values, "__len__") else 1
    if count != len(raw.ids):
        raise GraphbenchError(
            f"{key} has {count:,} entries, but {raw.origin} has {len(raw.ids):,} nodes. "
            f"Give one a node, or give the {key} by node id."
        )
    name = f"{key}="
    raw.node_data[name] = values
    return name
