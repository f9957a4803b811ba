"""A raw graph's node labels, from a table or from its own node data."""

from dataclasses import dataclass

from graphbench.data.files.nodes.join import join_nodes
from graphbench.data.files.nodes.labels import joined_labels, label_column, listed_labels
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.wording import shown
from graphbench.data.network import Labels


@dataclass(frozen=True)
class NodeLabels:
    """The labels and where they came from, so that none of it becomes an attribute."""

    labels: Labels | None = None
    names: tuple[str, ...] = ()  # of their columns, or in the node data
    table: RawTable | None = None
    columns: tuple[int, ...] = ()  # in that table


def node_labels(raw: RawGraph, labels: RawTable | str | None, options: Options) -> NodeLabels:
    labels = raw.own_labels if labels is None else labels
    if labels is None:
        return NodeLabels()
    if isinstance(labels, str):
        read = listed_labels(*raw.node_values(labels), options.missing)
        raw.remarks.append(read.summary("node", shown(labels)))
        return NodeLabels(read.labels, (labels,))
    joined = join_nodes(labels, raw, options)
    column = label_column(joined, options)
    read = joined_labels(joined, column, options.missing)
    raw.remarks.append(read.summary("node", joined.remark([column])))
    names = (joined.table.names[column],) if joined.table.names else ()
    return NodeLabels(read.labels, names, labels, (column,))
