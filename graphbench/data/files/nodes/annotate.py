"""Gives a raw graph its labels and attributes, and makes it a Network."""

from collections.abc import Sequence

from graphbench.data.files.nodes.node_attributes import node_attributes
from graphbench.data.files.nodes.node_labels import node_labels
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.network import Network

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
    labelled = node_labels(raw, labels, options)
    described = node_attributes(raw, name, attributes, labelled, options)
    return raw.network(
        name,
        labelled.labels,
        described.values,
        described.names,
        described.table,
        options,
        namespace=NAMESPACE,
        path=path,
        embedded_edges=described.embedded_edges,
    )
