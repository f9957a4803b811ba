"""Graphs that a Python caller already holds. They take the same path as files."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import torch

from graphbench.data.dataset import Dataset
from graphbench.data.files import objects
from graphbench.data.files.formats import LAYOUTS
from graphbench.data.files.ids import positions_in, texts_of
from graphbench.data.files.layouts import edge_table, matrix
from graphbench.data.files.layouts.choice import from_grid
from graphbench.data.files.matrices import from_array
from graphbench.data.files.molecules.columns import holds_molecules
from graphbench.data.files.nodes.annotate import annotated
from graphbench.data.files.nodes.several_labels import as_texts, is_list
from graphbench.data.files.nodes.split_columns import part_of
from graphbench.data.files.options import ColumnKey, Format, Missing, Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.grid import CellGrid
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.network import Network
from graphbench.errors import GraphbenchError

# The keys of `data=file` that apply once the edges are listed.
LATER_OPTIONS = {"directed", "edge_values", "time", "cutoff", "label_kind", "label_column"}
LATER_OPTIONS |= {"label_transform", "groups", "label_time", "attribute_kinds"}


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
    splits: Any = None,
    ends: list[ColumnKey] | None = None,
    relation: ColumnKey | None = None,
    missing: Missing | None = None,
    format: Format | None = None,
    bipartite: bool | None = None,
    numeric_ids: bool | None = None,
    missing_ids: list[Any] | None = None,
    sparse_attributes: bool | None = None,
    **others: Any,
) -> Network:
    """From a networkx graph, DGLGraph, PyTorch Geometric Data, array or DataFrame.

    Labels and attributes are a dict, Series or DataFrame by id, an array in the graph's own node
    order, or names of its node attributes. So are `splits`, `groups` and `label_time`, and `splits`
    may also list each part's ids. The other options are those of `data=file`.
    """
    options = Options(
        ends=ends,
        relation=relation,
        format=format,
        bipartite=bipartite,
        numeric_ids=numeric_ids,
        missing_ids=missing_ids,
    )
    raw = _raw_graph(graph, name, options)
    ordered = raw.mirrored or not isinstance(graph, pd.DataFrame)
    if labels is not None and not isinstance(labels, str):
        if isinstance(labels, pd.DataFrame) and _are_flags(
            labels.drop(columns="node", errors="ignore")
        ):
            others.setdefault("label_column", [str(name) for name in labels if name != "node"])
        labels = _labels_by_id(labels) or _in_order(raw, "labels", labels, ordered)
    for key in ("groups", "label_time"):
        if not isinstance(others.get(key), str | int | None):
            others[key] = _one_each(raw, key, others[key], ordered)
    if splits is not None:
        splits = [splits] if isinstance(splits, str) else _splits(raw, splits, ordered)
    if isinstance(attributes, str):
        attributes = [attributes]
    elif attributes is not None and not _are_names(attributes):
        table = _by_id("attributes", attributes, sparse_attributes)
        if table is None:
            raw.own_attributes = (_in_order(raw, "attributes", attributes, ordered),)
        attributes = table or raw.own_attributes
    for key in others.keys() - LATER_OPTIONS:
        raise GraphbenchError(f"{key}: no such option for a graph in memory.")
    of_nodes = Options(id_column=1, missing=missing, sparse_attributes=sparse_attributes, **others)
    return annotated(raw, name, labels, attributes, of_nodes, splits=splits)


def _raw_graph(graph: Any, name: str, options: Options) -> RawGraph:
    if options.format not in (None, *LAYOUTS):
        raise GraphbenchError(f"format={options.format} applies to a file. Leave it out.")
    if isinstance(graph, pd.DataFrame):
        return _from_frame(graph, name, options)
    kind = type(graph)
    is_array = hasattr(kind, "tocoo") or isinstance(graph, np.ndarray | torch.Tensor)
    for key in options.given():
        if not is_array or key not in ("format", "bipartite"):
            raise GraphbenchError(f"{key} applies to a DataFrame of edges. Leave it out.")
    if is_array:
        return from_array(name, objects.plain_values(graph), options)
    if hasattr(kind, "ndata"):
        return objects.from_dgl(name, graph)
    if hasattr(kind, "is_multigraph"):
        return objects.from_networkx(name, graph)
    if hasattr(kind, "edge_index"):
        return objects.from_geometric(name, graph)
    advice = " Convert it with its to_homogeneous()." if hasattr(kind, "to_homogeneous") else ""
    raise GraphbenchError(
        f"{name} is a {kind.__name__}, not a networkx graph, DGLGraph, PyTorch Geometric Data, "
        f"array, sparse matrix or DataFrame.{advice}"
    )


def _from_frame(frame: pd.DataFrame, name: str, options: Options) -> RawGraph:
    if frame.empty:
        raise GraphbenchError(f"{name} is empty: it has no rows.")
    table = RawTable.from_frame(name, frame)
    if holds_molecules(CellGrid.of_table(table), options):
        raise GraphbenchError(f"{name} holds SMILES. Save it as CSV or Parquet, and give the path.")
    default_columns = list(frame.columns) == list(range(frame.shape[1]))
    if default_columns and frame.index.equals(pd.RangeIndex(len(frame))):
        return from_grid(
            CellGrid.of_table(replace(table, names=None)), replace(options, header=False)
        )
    if frame.index.nlevels == 1:  # it names the rows of a matrix
        index = RawTable.from_frame(name, frame.index.to_frame()).columns
        labelled = replace(table, columns=index + table.columns, names=["", *(table.names or ())])
        grid = CellGrid.of_table(labelled)
        chosen = options.format == "matrix"
        if chosen or (not options.format and not options.ends and matrix.fit(grid, options)):
            return from_grid(grid, options)
    if default_columns:
        table, options = replace(table, names=None), replace(options, header=False)
    return (from_grid if options.format else edge_table.read)(CellGrid.of_table(table), options)


def _are_names(values: Any) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(each, str) for each in values)


def _are_flags(frame: pd.DataFrame) -> bool:
    return frame.shape[1] > 1 and bool((frame.isin([0, 1]) | frame.isna()).to_numpy().all())


def _labels_by_id(labels: Any) -> RawTable | None:
    """Unlike attributes, lists may be sets, and may stand beside single values."""
    if isinstance(labels, Mapping | pd.Series):
        cells = [objects.plain_values(value) for _, value in labels.items()]
        if any(map(is_list, cells)):
            columns = [texts_of(labels.keys()), pa.array(map(as_texts, cells))]
            return RawTable("labels", [pa.chunked_array([c]) for c in columns], ["node", "value"])
    return _by_id("labels", labels)


def _one_each(raw: RawGraph, key: str, values: Any, ordered: bool) -> str:
    """Adds a value for each node, or each member graph, to the node data and returns its name."""
    if isinstance(values, Mapping | pd.Series):
        rows = positions_in(texts_of(values.keys()), raw.ids)
        cells = np.array([*(objects.plain_values(v) for _, v in values.items()), None], object)
        return _in_order(raw, key, cells[rows], True)
    if raw.member_names and isinstance(values, Sized) and len(values) == len(raw.member_names):
        values = np.asarray(objects.plain_values(values))[raw.member_of]
    return _in_order(raw, key, values, ordered)


def _splits(raw: RawGraph, splits: Any, ordered: bool) -> RawTable | list[str]:
    if isinstance(splits, Mapping) and splits and all(map(part_of, map(str, splits))):
        rows = [(i, part) for part, ids in splits.items() for i in objects.plain_values(ids)]
        return RawTable.from_frame("splits", pd.DataFrame(rows, columns=["node", "part"]))
    if _are_names(splits) and not any(map(part_of, splits)):
        return list(splits)
    return _by_id("splits", splits) or [_one_each(raw, "splits", splits, ordered)]


def _by_id(key: str, values: Any, sparse: bool | None = None) -> RawTable | None:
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
        name = (getattr(values, "name", None) or 0) if key == "attributes" else "value"
        # Lists of one length are vectors, and others the numbers of sparse columns.
        vectors = np.ndim(cells[0]) and len({np.size(cell) for cell in cells}) == 1
        spread = (vectors and not sparse) or isinstance(cells[0], Mapping)
        frame = pd.DataFrame(cells) if spread else pd.DataFrame({name: cells})
    frame.insert(0, "node", pd.Series(ids, dtype=object))
    return RawTable.from_frame(key, frame)


def _in_order(raw: RawGraph, key: str, values: Any, ordered: bool) -> str:
    """Adds the values to the raw graph's node data, and returns their name there."""
    if not ordered:
        raise GraphbenchError(
            f"{key}: a DataFrame of edges has no order of nodes. Give the {key} by node id."
        )
    values = objects.plain_values(values)
    shape = getattr(values, "shape", None) or (len(values) if isinstance(values, Sized) else 1,)
    count = shape[0]
    if count != len(raw.ids):
        raise GraphbenchError(
            f"{key} has {count:,} entries, but {raw.origin} has {len(raw.ids):,} nodes. "
            f"Give one a node, or give the {key} by node id."
        )
    name = f"{key}="
    raw.node_data[name] = values
    return name
