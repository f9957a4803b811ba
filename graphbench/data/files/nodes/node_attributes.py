"""A raw graph's node attributes, from a table or from its own node data, less the labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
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
from graphbench.data.files.nodes.node_labels import NodeLabels
from graphbench.data.files.nodes.sparse_attributes import are_sparse, sparse_attributes
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import named, plain
from graphbench.data.files.wording import counted, listed
from graphbench.data.network import Labels
from graphbench.errors import GraphbenchError
from graphbench.graph.rows import Rows, SparseRows, concatenate, scale_columns, to_scipy


@dataclass(frozen=True)
class NodeAttributes:
    """In the raw graph's order of nodes. The fields are those of `Graph` and `Network`."""

    values: Rows | None = None
    names: tuple[str, ...] | None = None
    table: pa.Table | None = None
    embedded_edges: str | None = None


def node_attributes(
    raw: RawGraph,
    name: str,
    attributes: RawTable | Sequence[str] | None,
    labelled: NodeLabels,
    options: Options,
) -> NodeAttributes:
    if attributes is None:
        # A TU set's own attributes are its node labels again, in another form.
        again = labelled.names == ("node_labels",) and raw.own_attributes == ("one_hot_labels",)
        attributes = () if again else raw.own_attributes
    values: Rows | None = None
    names, embedded = None, None
    if isinstance(attributes, RawTable):
        same_table = labelled.table is not None and attributes.columns == labelled.table.columns
        if are_embeddings(attributes):
            attributes = vectors_of(attributes, raw, name)
        joined = join_nodes(attributes, raw, options)
        columns = attribute_columns(joined, options, labelled.columns if same_table else ())
        label_names = {plain(each) for each in labelled.names if each and not each.isdigit()}
        columns = _less_labels(raw, joined, columns, named(joined.table.names or [], label_names))
        values, names, source = _table_attributes(joined, columns, options)
        embedded = _embedded_edges(joined.table, names)
    elif attributes := [each for each in attributes if each not in labelled.names]:
        (values, names), source = _own_attributes(raw, attributes), listed(attributes)
    if values is not None:
        values, names = _less_copies(raw, values, names, labelled.labels)
    if values is not None:
        raw.remarks.append(f"{counted(values.shape[1], 'attribute')} from {source}")
    return NodeAttributes(values, names, embedded_edges=embedded)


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


def _own_attributes(raw: RawGraph, names: Sequence[str]) -> tuple[Rows, tuple[str, ...] | None]:
    ids = raw.ids
    parts = [listed_attributes(*raw.node_values(n), lambda i: ids[i].as_py()) for n in names]
    # A library's own slot, such as x or feat, does not say what it holds.
    titles = ["" if name in raw.own_attributes else name for name in names]
    widths = [part.shape[1] for part in parts]
    return concatenate(parts, dim=1), column_names(list(zip(titles, widths, strict=True)))
