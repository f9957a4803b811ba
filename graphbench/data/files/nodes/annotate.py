"""Gives a raw graph its labels and attributes, and makes it a Network."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphbench.data.files.nodes.attributes import (
    attribute_columns,
    column_names,
    joined_attributes,
    listed_attributes,
)
from graphbench.data.files.nodes.embeddings import are_embeddings, vectors_of
from graphbench.data.files.nodes.join import Join, join_nodes
from graphbench.data.files.nodes.label_copies import label_copies
from graphbench.data.files.nodes.labels import joined_labels, label_column, listed_labels
from graphbench.data.files.nodes.sparse_attributes import are_sparse, sparse_attributes
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import named, plain
from graphbench.data.files.wording import counted, listed, shown
from graphbench.data.network import Labels, Network
from graphbench.errors import GraphbenchError, suggest
from graphbench.graph.rows import Rows, SparseRows, concatenate, scale_columns, to_scipy

# Ids that users chose mean the same node in each of their graphs.
NAMESPACE = "file"


def annotated(
    raw: RawGraph,
    name: str,
    labels: RawTable | str | None,
    attributes: RawTable | Sequence[str] | None,
    options: Options,
    path: str = "",
) -> Network:
    """Labels and attributes are tables, names in the raw graph's node data, or None for its own."""
    labels = raw.own_labels if labels is None else labels
    node_labels, label_name, shared_column = None, None, None
    if isinstance(labels, RawTable):
        joined = join_nodes(labels, raw, options)
        column = label_column(joined, options)
        label_name = joined.table.names[column] if joined.table.names else None
        if isinstance(attributes, RawTable) and attributes.columns == labels.columns:
            shared_column = column
        read = joined_labels(joined, column, options.missing)
        node_labels = read.labels
        raw.remarks.append(read.summary("node", joined.remark([column])))
    elif labels is not None:
        read = listed_labels(*_node_data(raw, labels), options.missing)
        node_labels, label_name = read.labels, labels
        raw.remarks.append(read.summary("node", shown(labels)))

    if attributes is None:
        # A TU set's own attributes are its node labels again, in another form.
        again = labels == "node_labels" and raw.own_attributes == ("one_hot_labels",)
        attributes = () if again else raw.own_attributes
    values: Rows | None = None
    names, embedded = None, None
    if isinstance(attributes, RawTable):
        if are_embeddings(attributes):
            attributes = vectors_of(attributes, raw, name)
        joined = join_nodes(attributes, raw, options)
        columns = attribute_columns(joined, options, shared_column)
        if label_name and not label_name.isdigit() and joined.table.names:
            same_name = named(joined.table.names, {plain(label_name)})
            columns = _less_labels(raw, joined, columns, same_name)
        values, names, source = _table_attributes(joined, columns, options)
        embedded = _embedded_edges(joined.table, names)
    elif attributes := [each for each in attributes if each != label_name]:
        (values, names), source = _own_attributes(raw, attributes), listed(attributes)
    if values is not None:
        values, names = _less_copies(raw, values, names, node_labels)
    if values is not None:
        raw.remarks.append(f"{counted(values.shape[1], 'attribute')} from {source}")
    return raw.network(
        name, node_labels, values, names, namespace=NAMESPACE, path=path, embedded_edges=embedded
    )


def _less_labels(raw: RawGraph, joined: Join, columns: list[int], labels: list[int]) -> list[int]:
    kept = [column for column in columns if column not in labels]
    if not kept:
        raise GraphbenchError(
            f"{joined.table.origin} has no column beside its ids and labels. Add numeric columns."
        )
    if len(kept) < len(columns):
        raw.remarks.append(f"left out {joined.table.titles(labels)}, the labels' own column")
    return kept


def _less_copies(
    raw: RawGraph, values: Rows, names: tuple[str, ...] | None, node_labels: Labels | None
) -> tuple[Rows | None, tuple[str, ...] | None]:
    """The attributes without any column that would give the answer away."""
    copies = np.zeros(values.shape[1], bool)
    if node_labels is not None:
        copies |= label_copies(values, node_labels)
    if raw.graph_labels is not None and raw.member_of is not None:
        copies |= label_copies(values, raw.graph_labels, raw.member_of)
    if not copies.any():
        return values, names
    titles = np.array(names or [f"attribute {index + 1}" for index in range(len(copies))], object)
    raw.remarks.append(f"left out {listed(list(titles[copies]))} as a copy of the labels")
    if copies.all():
        return None, None
    if isinstance(values, Tensor):
        return values[:, ~copies], names and tuple(titles[~copies])
    if names is None:  # a numbered column keeps its number, since other graphs share it
        return SparseRows.from_scipy(to_scipy(scale_columns(values, torch.tensor(~copies)))), None
    return SparseRows.from_scipy(to_scipy(values)[:, ~copies]), tuple(titles[~copies])


def _embedded_edges(table: RawTable, names: tuple[str, ...] | None) -> str | None:
    """Embeddings that lost their record are still known by the names of their columns."""
    ours = names is not None and {"d0", "d1"} <= set(names) and "node" in (table.names or ())
    return table.seen_edges or ("" if ours else None)


def _table_attributes(
    joined: Join, columns: list[int], options: Options
) -> tuple[Rows, tuple[str, ...] | None, str]:
    """The values, their names, and where they came from."""
    if are_sparse(joined, columns, options):
        values, names, remark = sparse_attributes(joined, columns, options)
        return values, names, f"{joined.remark(columns)}, {remark}"
    if options.attribute_width is not None:
        raise GraphbenchError(
            f"data.attribute_width applies to sparse attributes, and {joined.table.origin} has "
            "none. Leave it out."
        )
    return *joined_attributes(joined, columns), joined.remark(columns)


def _node_data(raw: RawGraph, name: str) -> tuple[Any, str]:
    """A node attribute's values, and what messages call it."""
    if name not in raw.node_data:
        raise GraphbenchError(
            f"{name} is neither a file nor a node attribute of {raw.origin}. "
            f"{suggest(name, raw.node_data)}"
        )
    return raw.node_data[name], f"{raw.origin}: node attribute {shown(name)}"


def _own_attributes(raw: RawGraph, names: Sequence[str]) -> tuple[Rows, tuple[str, ...] | None]:
    ids = raw.ids
    parts = [listed_attributes(*_node_data(raw, n), lambda i: ids[i].as_py()) for n in names]
    # A library's own slot, such as x or feat, does not say what it holds.
    titles = ["" if name in raw.own_attributes else name for name in names]
    widths = [part.shape[1] for part in parts]
    return concatenate(parts, dim=1), column_names(list(zip(titles, widths, strict=True)))
