"""What every reader returns, and the one way in which that becomes a Network."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from graphbench.data.files.edge_reading import read_edges
from graphbench.data.files.edge_values import as_column
from graphbench.data.files.ids import Column, as_text, canonical_order, encoded, look_alikes
from graphbench.data.files.options import Options
from graphbench.data.files.wording import counted, shown
from graphbench.data.network import EdgeRows, Labels, Network, Parts
from graphbench.errors import GraphbenchError, suggest
from graphbench.graph import Graph
from graphbench.graph.rows import Rows, SparseRows, to_scipy

Split = tuple[np.ndarray, ...]  # the positions of the train, validation and test parts


@dataclass(eq=False)
class RawGraph:
    """Nodes and edge rows in the order of the file or object that holds them."""

    origin: str  # what messages call it
    ids: pa.Array
    ends: np.ndarray  # [2, rows] positions among the ids
    mirrored: bool = False  # the format lists an undirected edge from both ends
    oriented: bool = False  # it always does, so an edge listed from one end has a direction
    counted_from_zero: bool = False  # the format has no ids, so these are ours
    aliases: pa.Array | None = None  # second names of the nodes, which a table may use instead
    directed: bool | None = None
    undirected: np.ndarray | None = None  # of each row, where only some have a direction
    end_names: tuple[str, str] | None = None
    column_titles: tuple[str, ...] = ()  # of an edge table, the ends among them
    edge_columns: dict[str, Column] = field(default_factory=dict)
    relations: Labels | None = None  # of each row
    edge_tags: np.ndarray | None = None  # of each row
    node_data: dict[str, Any] = field(default_factory=dict)  # a value a node, by name
    # Names in node_data that the format means as labels and attributes.
    own_labels: str | None = None
    own_attributes: tuple[str, ...] = ()
    member_of: np.ndarray | None = None
    member_names: tuple[str, ...] | None = None
    own_graph_labels: tuple[str, Any] | None = None  # their name and values, still to be read
    graph_labels: Labels | None = None
    node_splits: list[Split] = field(default_factory=list)
    graph_splits: list[Split] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def lists_nodes(self) -> bool:
        """Whether it knows more of its nodes than that some edge names them."""
        beside = self.aliases, self.member_of
        known = self.node_data or self.node_splits or self.counted_from_zero
        return bool(known) or any(each is not None for each in beside)

    @cached_property
    def order(self) -> np.ndarray:
        """For each node of the Network, its position here."""
        return canonical_order(self.ids, self.member_of)

    def node_values(self, name: str) -> tuple[Any, str]:
        """A node attribute's values, and what messages call it."""
        if name not in self.node_data:
            raise GraphbenchError(
                f"{name} is neither a file nor a node attribute of {self.origin}. "
                f"{suggest(name, self.node_data)}"
            )
        return self.node_data[name], f"{self.origin}: node attribute {shown(name)}"

    def add_edge_columns(self, values: dict[str, Any]) -> None:
        self.edge_columns |= {name: as_column(each) for name, each in values.items()}

    def set_direction(self, directed: np.ndarray) -> None:
        """From whether each row is directed."""
        self.directed = bool(directed.any())
        self.undirected = ~directed if self.directed and not directed.all() else None

    def keep_rows(self, kept: np.ndarray) -> None:
        self.ends = self.ends[:, kept]
        self.edge_columns = {name: each.filter(kept) for name, each in self.edge_columns.items()}
        self.undirected = None if self.undirected is None else self.undirected[kept]
        self.edge_tags = None if self.edge_tags is None else self.edge_tags[kept]
        if self.relations is not None:
            self.relations = replace(self.relations, values=self.relations.values[kept])

    def take_relations(self, column: str) -> None:
        """Makes the rows triples, with this edge column as their relations."""
        cells = as_text(self.edge_columns.pop(column)).fill_null("")
        names, (positions,) = encoded(cells)
        relations = Labels.from_values(names.to_pylist())
        self.relations = replace(relations, values=relations.values[torch.from_numpy(positions)])
        self.edge_columns[column] = pa.DictionaryArray.from_arrays(positions, names)
        self.directed = True

    def network(
        self,
        name: str,
        labels: Labels | None,
        attributes: Rows | None,
        attribute_names: tuple[str, ...] | None = None,
        attribute_table: pa.Table | None = None,
        options: Options | None = None,
        **fields: Any,
    ) -> Network:
        """Labels and attributes come in this one's order of nodes. It can be called once."""
        if not len(self.ids):
            raise GraphbenchError(f"{self.origin} has no nodes. Give a graph with at least one.")
        order = self.order
        numbers = np.argsort(order)
        ends = numbers.astype(np.int32)[self.ends]
        del self.ends  # or a large graph's rows would be held twice while it is built
        node_splits = tuple(_parts([numbers[part] for part in each]) for each in self.node_splits)
        network = Network.from_edges(
            name,
            ends[0],
            ends[1],
            len(order),
            sizes=None if self.member_of is None else np.bincount(self.member_of),
            attributes=None if attributes is None else _reordered(attributes, order),
            ids=self.ids.take(order).to_numpy(zero_copy_only=False),
            labels=labels and replace(labels, values=labels.values[order]),
            graph_labels=self.graph_labels,
            member_names=self.member_names,
            triples=self.relations and _triples(ends, self.relations),
            public_split=node_splits[0] if len(node_splits) == 1 else None,
            node_splits=node_splits,
            graph_splits=tuple(map(_parts, self.graph_splits)),
            edge_rows=EdgeRows(
                ends,
                self.edge_columns,
                self.directed,
                self.undirected,
                self.mirrored,
                self.end_names,
            ),
            **fields,
        )
        if self.mirrored:
            network = _with_mirrors_merged(network, torch.from_numpy(ends).long(), self.edge_tags)
        table = None if attribute_table is None else attribute_table.take(order)
        graph = replace(network.graph, attribute_names=attribute_names, attribute_table=table)
        remarks = []
        if options is not None:  # the papers' data sets have none, and stay undirected
            reading = read_edges(self, ends, graph.num_edges, options)
            graph, remarks = replace(graph, edge_list=reading.edges), reading.remarks
        network = replace(network, graph=graph)
        return replace(network, notes=(self._note(network, remarks),))

    def _note(self, network: Network, on_edges: list[str]) -> str:
        graph = network.graph
        edges = counted(graph.num_links, "directed edge" if graph.directed else "undirected edge")
        read = [counted(graph.num_nodes, "node"), edges]
        if network.member_names:
            read.insert(0, counted(graph.num_members, "graph"))
        if network.triples:
            relations = network.triples[1]
            kinds = counted(len(relations.classes), "relation")
            read.append(f"{counted(len(relations.values), 'triple')} of {kinds}")
        parts = [", ".join(read), *on_edges]
        if network.self_loops:
            parts.append(f"dropped {counted(network.self_loops, 'self-loop')}")
        if (rows := graph.edge_list) is not None:
            repeats = round(rows.counts.sum(dtype=float)) - graph.num_links
            parts += [f"counted {counted(repeats, 'repeat')}"] if repeats else []
        if splits := self.node_splits or self.graph_splits:
            parts.append(f"holds {counted(len(splits), 'split')}")
        if self.counted_from_zero:
            parts.append("nodes numbered from 0")
        elif alike := look_alikes(self.ids):
            parts.append(
                f"{counted(alike, 'id')} kept apart from another by case or encoding alone"
            )
        return f"{self.origin}: {'; '.join([*parts, *self.remarks])}."


def _reordered(attributes: Rows, order: np.ndarray) -> Rows:
    if isinstance(attributes, Tensor):
        return attributes[order]
    return SparseRows.from_scipy(to_scipy(attributes)[order])


def _parts(split: Sequence[np.ndarray]) -> Parts:
    train, validation, test = (torch.from_numpy(np.sort(part).astype(np.int64)) for part in split)
    return train, validation, test


def _triples(ends: np.ndarray, relations: Labels) -> tuple[Tensor, Labels]:
    """Sorted, with their direction, and without loops or exact repeats."""
    rows = np.vstack([ends, relations.values.numpy()])[:, ends[0] != ends[1]]
    rows = rows[:, np.lexsort(rows[::-1])]
    fresh = np.diff(rows, prepend=-1).any(axis=0)
    present, values = np.unique(rows[2, fresh], return_inverse=True)
    classes = tuple(relations.classes[each] for each in present)
    pairs = torch.from_numpy(np.ascontiguousarray(rows[:2, fresh]))
    return pairs, Labels(torch.from_numpy(values), classes)


def _with_mirrors_merged(network: Network, ends: Tensor, tags: np.ndarray | None) -> Network:
    """An entry and its mirror image are one edge, with one tag."""
    graph = network.graph
    # Searched on a copy, so that the search's index does not stay in the graph's cache.
    search = Graph(replace(graph.adjacency), graph.member_offsets)
    proper = ends[0] != ends[1]
    entries = search.find_edges(*ends[:, proper])
    mirror = search.adjacency.by_sender
    times = torch.bincount(entries, minlength=len(mirror))
    duplicates = int(torch.maximum(times, times[mirror]).sum()) // 2 - graph.num_edges
    if tags is not None:
        categories = torch.from_numpy(np.unique(tags, return_inverse=True)[1])[proper]
        tagged = torch.zeros_like(mirror).scatter_reduce_(0, entries, categories, "amax")
        graph = replace(graph, edge_tags=torch.maximum(tagged, tagged[mirror]))
    return replace(network, graph=graph, duplicates=duplicates)
