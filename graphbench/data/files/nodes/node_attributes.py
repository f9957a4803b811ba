"""A raw graph's node attributes, from a table or from its own node data, less the labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from graphbench.data.files.nodes.attribute_table import positional_names, summary, table_of
from graphbench.data.files.nodes.attributes import (
    attribute_columns,
    column_names,
    given_kinds,
    joined_attributes,
    listed_attributes,
    nodes_without_rows,
)
from graphbench.data.files.nodes.column_kinds import Typed
from graphbench.data.files.nodes.embeddings import are_embeddings, vectors_of
from graphbench.data.files.nodes.join import Join, join_nodes
from graphbench.data.files.nodes.label_copies import label_copies
from graphbench.data.files.nodes.node_labels import NodeLabels
from graphbench.data.files.nodes.sparse_attributes import are_sparse, sparse_attributes
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.vocabulary import named, plain
from graphbench.data.files.wording import counted, listed, shown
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
    if isinstance(attributes, RawTable):
        same_table = labelled.table is not None and attributes.columns == labelled.table.columns
        if are_embeddings(attributes):
            attributes = vectors_of(attributes, raw, name)
        joined = join_nodes(attributes, raw, options)
        columns = attribute_columns(joined, options, labelled.columns if same_table else ())
        label_names = {plain(each) for each in labelled.names if each and not each.isdigit()}
        columns = _less_labels(raw, joined, columns, named(joined.table.names or [], label_names))
        found, source, remarks = _table_attributes(joined, columns, options)
        found = replace(found, embedded_edges=_embedded_edges(joined.table, found))
    elif attributes := [each for each in attributes if each not in labelled.names]:
        (found, remarks), source = _own_attributes(raw, attributes, options), listed(attributes)
    else:
        return NodeAttributes()
    found = _less_copies(raw, found, labelled.labels)
    if found.table is not None:
        taken, *unused = summary(found.table)
        count = counted(found.table.num_columns, "attribute")
        raw.remarks += [f"{count} from {source}, {taken}", *unused, *remarks]
    elif found.values is not None:
        raw.remarks += [f"{counted(found.values.shape[1], 'attribute')} from {source}", *remarks]
    return found


def _less_labels(raw: RawGraph, joined: Join, columns: list[int], labels: list[int]) -> list[int]:
    kept = [column for column in columns if column not in labels]
    if not kept:
        raise GraphbenchError(
            f"{joined.table.origin} has no column beside its ids and labels. Add columns."
        )
    if len(kept) < len(columns):
        raw.remarks.append(f"left out {joined.table.titles(labels)}, the labels' own column")
    return kept


def _less_copies(raw: RawGraph, found: NodeAttributes, labels: Labels | None) -> NodeAttributes:
    """The attributes without any column that would give the answer away."""
    values, names, table = found.values, found.names, found.table
    every = values if table is None else table
    assert every is not None
    copies = np.zeros(every.shape[1], bool)
    if labels is not None:
        copies |= label_copies(every, labels)
    if raw.graph_labels is not None and raw.member_of is not None:
        copies |= label_copies(every, raw.graph_labels, raw.member_of)
    if not copies.any():
        return found
    numbered = positional_names(len(copies))
    titles = np.array(names or numbered if table is None else table.column_names, object)
    dropped = list(titles[copies])
    raw.remarks.append(f"left out {listed(dropped)} as a copy of the labels")
    if copies.all():
        return NodeAttributes()
    if table is not None:
        found = replace(found, table=table.drop_columns(dropped))
        titles = np.array(names or (), object)
        copies = np.isin(titles, dropped)
    if values is None or copies.all():
        return replace(found, values=None, names=None)
    if isinstance(values, Tensor):
        values = values[:, ~copies]
    elif names is None:  # a numbered column keeps its number, since other graphs share it
        values = SparseRows.from_scipy(to_scipy(scale_columns(values, torch.tensor(~copies))))
    else:
        values = SparseRows.from_scipy(to_scipy(values)[:, ~copies])
    return replace(found, values=values, names=names and tuple(titles[~copies]))


def _embedded_edges(table: RawTable, found: NodeAttributes) -> str | None:
    """Embeddings that lost their record are still known by the names of their columns."""
    names = found.names or () if found.table is None else found.table.column_names
    ours = {"d0", "d1"} <= set(names) and "node" in (table.names or ())
    return table.seen_edges or ("" if ours else None)


def _table_attributes(
    joined: Join, columns: list[int], options: Options
) -> tuple[NodeAttributes, str, list[str]]:
    """The attributes, where they came from, and remarks."""
    table, source = joined.table, joined.remark(columns)
    if are_sparse(joined, columns, options):
        given_kinds(options, [], f"{table.origin}, whose attributes are sparse")
        values, names, remark = sparse_attributes(joined, columns, options)
        return NodeAttributes(values, names), f"{source}, {remark}", []
    if options.attribute_width is not None:
        raise GraphbenchError(
            f"data.attribute_width applies to sparse attributes, and {table.origin} has "
            "none. Leave it out."
        )
    typed = joined_attributes(joined, columns, options)
    found = _side_by_side(typed, [table.names[c] if table.names else "" for c in columns])
    return found, source, [*_remarks(typed), *nodes_without_rows(joined)]


def _own_attributes(
    raw: RawGraph, names: Sequence[str], options: Options
) -> tuple[NodeAttributes, list[str]]:
    def where(node: int) -> str:
        return f"{raw.origin}, node {shown(raw.ids[node].as_py())}"

    parts = [
        listed_attributes(name, raw.node_values(name)[0], where, given)
        for name, given in zip(names, given_kinds(options, names, raw.origin), strict=True)
    ]
    # A library's own slot, such as x or feat, does not say what it holds.
    titles = ["" if name in raw.own_attributes else name for name in names]
    return _side_by_side(parts, titles), _remarks(parts)


def _remarks(parts: Sequence[Typed | SparseRows]) -> list[str]:
    return [part.remark for part in parts if isinstance(part, Typed) and part.remark]


def _side_by_side(parts: Sequence[Typed | SparseRows], titles: list[str]) -> NodeAttributes:
    """Complete numbers make the matrix. If there is anything else, a table holds every column."""
    numbers = list(map(_complete, parts))
    widths = [part.width if isinstance(part, Typed) else part.shape[1] for part in parts]
    names = column_names(list(zip(titles, widths, strict=True)))
    complete = [each for each in numbers if each is not None]
    values = concatenate(complete, dim=1) if complete else None
    if len(complete) == len(parts) and all(getattr(p, "cells", None) is None for p in parts):
        return NodeAttributes(values, names)
    typed = [p if isinstance(p, Typed) else Typed("", "number", p.dense.numpy()) for p in parts]
    every = np.array(names or positional_names(sum(widths)), object)
    in_matrix = np.repeat([each is not None for each in numbers], widths)
    return NodeAttributes(values, tuple(every[in_matrix]) or None, table_of(typed, list(every)))


def _complete(part: Typed | SparseRows) -> Rows | None:
    if isinstance(part, SparseRows):
        return part
    if part.numbers is None or np.isnan(part.numbers).any():
        return None
    return torch.from_numpy(part.numbers)
