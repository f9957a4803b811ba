"""Gives a raw graph its labels, splits and attributes, and makes it a Network."""

from collections.abc import Sequence
from dataclasses import replace

from graphbench.data.files.edge_reading import cut_off
from graphbench.data.files.nodes.join import Join
from graphbench.data.files.nodes.node_attributes import node_attributes
from graphbench.data.files.nodes.node_labels import read_labels
from graphbench.data.files.nodes.split_columns import SplitColumns
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.network import NAMESPACE, Network


def annotated(
    raw: RawGraph,
    name: str,
    labels: RawTable | str | None,
    attributes: RawTable | Sequence[str] | None,
    options: Options,
    path: str = "",
    splits: RawTable | Sequence[str] | None = None,
    of_graphs: Join | None = None,
) -> Network:
    """Labels and attributes are tables, names in the raw graph's node data, or None for its own.

    `of_graphs` is a table of labels that was matched to the member graphs.
    """
    cut_off(raw, options)
    columns = SplitColumns(raw, labels, attributes, of_graphs, splits, options)
    labelled = read_labels(raw, labels, columns, options)
    columns.read()
    labelled = replace(labelled, names=(*labelled.names, *columns.names))
    described = node_attributes(raw, name, attributes, labelled, options)
    network = raw.network(
        name,
        labelled.labels,
        described.values,
        described.names,
        described.table,
        options,
        namespace=NAMESPACE,
        path=path,
        embedded_edges=described.embedded_edges,
        unread_labels=labelled.unread,
    )
    return columns.added_to(network)
