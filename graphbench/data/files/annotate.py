"""Gives a listing its labels and attributes, and makes it a Network."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from graphbench.data.files.attributes import attribute_columns, joined_attributes, listed_attributes
from graphbench.data.files.labels import joined_labels, label_column, listed_labels, summary
from graphbench.data.files.listing import Listing
from graphbench.data.files.node_table import Join, join, require_match
from graphbench.data.files.options import Options
from graphbench.data.files.table import Table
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
    node_labels, shared_column = None, None
    if isinstance(labels, Table):
        joined = _joined(listing, labels, options)
        column = label_column(joined, options)
        if isinstance(attributes, Table) and attributes.columns == labels.columns:
            shared_column = column
        node_labels = joined_labels(joined, column)
        listing.remarks.append(f"{summary(node_labels, 'node')} from {joined.remark([column])}")
    elif labels is not None:
        node_labels = _own_labels(listing, labels)

    if attributes is None:
        # Those that the format offers may be the labels again, in another form.
        attributes = () if labels == "node_labels" else listing.own_attributes
    if isinstance(attributes, Table):
        joined = _joined(listing, attributes, options)
        columns = attribute_columns(joined, options, shared_column)
        values: Tensor | None = joined_attributes(joined, columns)
        source = joined.remark(columns)
    else:
        values, source = _own_attributes(listing, attributes), listed(attributes)
    if values is not None:
        listing.remarks.append(f"{counted(values.shape[1], 'attribute')} from {source}")
    return listing.network(name, node_labels, values, namespace=NAMESPACE, path=path)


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


def _own_labels(listing: Listing, name: str) -> Labels:
    labels = listed_labels(*_node_data(listing, name))
    listing.remarks.append(f"{summary(labels, 'node')} from {shown(name)}")
    return labels


def _own_attributes(listing: Listing, names: Sequence[str]) -> Tensor | None:
    ids = listing.ids
    parts = [listed_attributes(*_node_data(listing, n), lambda i: ids[i].as_py()) for n in names]
    return torch.cat(parts, dim=1) if parts else None
