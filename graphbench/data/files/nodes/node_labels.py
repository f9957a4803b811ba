"""A raw graph's labels, from a table or from its own data."""

from dataclasses import dataclass, replace
from typing import Any

from graphbench.data.files.nodes.join import Join
from graphbench.data.files.nodes.label_cells import UnclearLabelsError
from graphbench.data.files.nodes.labels import joined_labels, label_columns, listed_labels
from graphbench.data.files.nodes.split_columns import SplitColumns
from graphbench.data.files.options import Options
from graphbench.data.files.raw_graph import RawGraph
from graphbench.data.files.tables.raw_table import RawTable
from graphbench.data.files.wording import shown
from graphbench.data.network import Labels


@dataclass(frozen=True)
class NodeLabels:
    """The labels and where they came from, so that none of it becomes an attribute.

    The names and columns include those of splits, groups and times.
    """

    labels: Labels | None = None
    names: tuple[str, ...] = ()  # of their columns, or in the node data
    table: RawTable | None = None
    columns: tuple[int, ...] = ()  # in that table
    unread: str = ""  # why the graph's own labels were left out


def read_labels(
    raw: RawGraph, labels: RawTable | str | None, beside: SplitColumns, options: Options
) -> NodeLabels:
    """Those of the member graphs go into the raw graph."""
    # The options describe the labels that the user gave, if any, and not the file's other ones.
    own = Options(missing=options.missing) if labels is not None or beside.of_graphs else options
    unread = ""
    if beside.of_graphs:
        raw.graph_labels = _from_table(raw, beside.of_graphs, "graph", beside, options).labels
    elif raw.own_graph_labels:
        name, values = raw.own_graph_labels
        raw.graph_labels, unread = _own(raw, name, values, "graph", own)
        own = Options(missing=options.missing)
    if isinstance(labels, str):
        values, origin = raw.node_values(labels)
        read = listed_labels(values, labels.removesuffix("="), origin, options)
        raw.remarks.append(read.summary("node", shown(labels)))
        return NodeLabels(read.labels, (labels,))
    if beside.of_nodes:
        return replace(_from_table(raw, beside.of_nodes, "node", beside, options), table=labels)
    if raw.own_labels is None:
        return NodeLabels(unread=unread)
    found, why_not = _own(raw, raw.own_labels, raw.node_data[raw.own_labels], "node", own)
    return NodeLabels(found, (raw.own_labels,), unread=unread or why_not)


def _from_table(
    raw: RawGraph, joined: Join, noun: str, beside: SplitColumns, options: Options
) -> NodeLabels:
    taken = beside.columns_in(joined)
    columns = label_columns(joined, options, taken)
    read = joined_labels(joined, columns, options)
    raw.remarks.append(read.summary(noun, joined.remark(columns)))
    names = tuple(joined.table.names[each] for each in columns) if joined.table.names else ()
    return NodeLabels(read.labels, names, columns=(*columns, *taken))


def _own(
    raw: RawGraph, name: str, values: Any, noun: str, options: Options
) -> tuple[Labels | None, str]:
    """A question about them must not stop a command that needs no labels."""
    try:
        read = listed_labels(values, name, f"{raw.origin}: {shown(name)}", options)
    except UnclearLabelsError as question:
        if options.label_kind or options.label_columns or options.label_transform:
            raise
        raw.remarks.append(
            f"no labels yet, since {str(question).removeprefix(f'{raw.origin}: ')[:-1]}"
        )
        return None, str(question)
    raw.remarks.append(read.summary(noun, shown(name)))
    return read.labels, ""
