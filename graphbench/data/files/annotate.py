"""Gives a listing its labels and attributes, and makes it a Network."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphbench.data.files.attributes import (
    attribute_columns,
    column_names,
    joined_attributes,
    listed_attributes,
)
from graphbench.data.files.label_copies import label_copies
from graphbench.data.files.labels import joined_labels, label_column, listed_labels
from graphbench.data.files.listing import Listing
from graphbench.data.files.node_table import Join, join, require_match
from graphbench.data.files.options import Options
from graphbench.data.files.table import Table
from graphbench.data.files.vocabulary import named, plain
from graphbench.data.files.wording import counted, listed, shown
from graphbench.data.network import Labels, Network
from graphbench.errors import GraphbenchError, suggest

# Ids that users chose mean the same node in each of their graphs.
NAMESPACE = "file"


def annotated(
    listing: Listing,
    name: str,
    labels: Table | str | None,
    attributes: Table | Sequence[str] | None,
    options: Options,
    path: str = "",
) -> Network:
    """Labels and attributes are tables, names in the listing's node data, or None for its own."""
    listing = replace(listing, remarks=list(listing.remarks))
    labels = listing.own_labels if labels is None else labels
    node_labels, label_name, shared_column = None, None, None
    if isinstance(labels, Table):
        joined = _joined(listing, labels, options)
        column = label_column(joined, options)
        label_name = joined.table.names[column] if joined.table.names else None
        if isinstance(attributes, Table) and attributes.columns == labels.columns:
            shared_column = column
        read = joined_labels(joined, column, options.missing)
        node_labels = read.labels
        listing.remarks.append(read.summary("node", joined.remark([column])))
    elif labels is not None:
        read = listed_labels(*_node_data(listing, labels), options.missing)
        node_labels, label_name = read.labels, labels
        listing.remarks.append(read.summary("node", shown(labels)))

    if attributes is None:
        # Those that the format offers may be the labels again, in another form.
        attributes = () if labels == "node_labels" else listing.own_attributes
    values, names, embedded = None, None, None
    if isinstance(attributes, Table):
        joined = _joined(listing, attributes, options)
        columns = attribute_columns(joined, options, shared_column)
        if label_name and joined.table.names:
            same_name = named(joined.table.names, {plain(label_name)})
            columns = _less_labels(listing, joined, columns, same_name)
        values, names = joined_attributes(joined, columns)
        source, embedded = joined.remark(columns), _embedded_edges(joined.table, names)
    elif attributes := [each for each in attributes if each != label_name]:
        (values, names), source = _own_attributes(listing, attributes), listed(attributes)
    if values is not None:
        values, names = _less_copies(listing, values, names, node_labels)
    if values is not None:
        listing.remarks.append(f"{counted(values.shape[1], 'attribute')} from {source}")
    return listing.network(
        name, node_labels, values, names, namespace=NAMESPACE, path=path, embedded_edges=embedded
    )


def _less_labels(
    listing: Listing, joined: Join, columns: list[int], labels: list[int]
) -> list[int]:
    kept = [column for column in columns if column not in labels]
    if not kept:
        raise GraphbenchError(
            f"{joined.table.origin} has no column beside its ids and labels. Add numeric columns."
        )
    if len(kept) < len(columns):
        listing.remarks.append(f"left out {joined.table.titles(labels)}, the labels' own column")
    return kept


def _less_copies(
    listing: Listing, values: Tensor, names: tuple[str, ...] | None, node_labels: Labels | None
) -> tuple[Tensor | None, tuple[str, ...] | None]:
    """The attributes without any column that would give the answer away."""
    copies = np.zeros(values.shape[1], bool)
    if node_labels is not None:
        copies |= label_copies(values.numpy(), node_labels)
    if listing.graph_labels is not None and listing.member_of is not None:
        copies |= label_copies(values.numpy(), listing.graph_labels, listing.member_of)
    if not copies.any():
        return values, names
    titles = np.array(names or [f"attribute {index + 1}" for index in range(len(copies))], object)
    listing.remarks.append(f"left out {listed(list(titles[copies]))} as a copy of the labels")
    return (None, None) if copies.all() else (values[:, ~copies], names and tuple(titles[~copies]))


def _embedded_edges(table: Table, names: tuple[str, ...] | None) -> str | None:
    """Embeddings that lost their record are still known by the names of their columns."""
    ours = names is not None and {"d0", "d1"} <= set(names) and "node" in (table.names or ())
    return table.seen_edges or ("" if ours else None)


def _joined(listing: Listing, table: Table, options: Options) -> Join:
    joined = join(table, listing.ids, options)
    require_match(joined, f"a node of {listing.origin}", listing.counted_from_zero)
    return joined


def _node_data(listing: Listing, name: str) -> tuple[Any, str]:
    """A node attribute's values, and what messages call it."""
    if name not in listing.node_data:
        raise GraphbenchError(
            f"{name} is neither a file nor a node attribute of {listing.origin}. "
            f"{suggest(name, listing.node_data)}"
        )
    return listing.node_data[name], f"{listing.origin}: node attribute {shown(name)}"


def _own_attributes(
    listing: Listing, names: Sequence[str]
) -> tuple[Tensor, tuple[str, ...] | None]:
    ids = listing.ids
    parts = [listed_attributes(*_node_data(listing, n), lambda i: ids[i].as_py()) for n in names]
    # A library's own slot, such as x or feat, does not say what it holds.
    titles = ["" if name in listing.own_attributes else name for name in names]
    widths = [part.shape[1] for part in parts]
    return torch.cat(parts, dim=1), column_names(list(zip(titles, widths, strict=True)))
