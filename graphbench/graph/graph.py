"""One graph, or many side by side."""

import hashlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from graphbench.graph.adjacency import Adjacency, distinct, locate, offsets_of, ranges
from graphbench.graph.edge_list import EdgeList
from graphbench.graph.rows import Rows, SparseRows, concatenate, pick, to_scipy

if TYPE_CHECKING:
    import pyarrow as pa

T = TypeVar("T")

# The fields with a row for each entry of the adjacency. They follow their edges everywhere.
EDGE_FIELDS = ("edge_tags",)


@dataclass(frozen=True, eq=False)
class Graph:
    """Structure and node attributes, never labels. It may be many member graphs side by side.

    Graphs that were read or generated are simple and undirected, with each edge listed from both
    ends and neighbours in rising order. Direction and values are beside that, in `edge_list`.
    Graphs made for a step of training may have a one-sided adjacency.
    `from_edges` is the usual way to build one.

    Attributes:
        adjacency: Which nodes each node hears from, in CSR form. Its places are called entries.
        member_offsets: Where each member graph's nodes start, and then where the last one's end.
        attributes: A row a node, dense or sparse.
        ids: The nodes' names, as text.
        edge_tags: A category for each entry of the adjacency.
        attribute_names: A name for each column of the attributes; None if they have none.
        attribute_table: If some attributes are not complete numbers, an Arrow table of them all.
        edge_list: The edges as listed, if they have a direction, repeats, values or times.
    """

    adjacency: Adjacency
    member_offsets: Tensor
    attributes: Rows | None = None
    ids: np.ndarray | None = None
    edge_tags: Tensor | None = None
    attribute_names: tuple[str, ...] | None = None
    attribute_table: "pa.Table | None" = None
    edge_list: EdgeList | None = None
    _cache: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def from_edges(
        cls,
        first: ArrayLike | Tensor,
        second: ArrayLike | Tensor,
        num_nodes: int,
        *,
        sizes: ArrayLike | Tensor | None = None,
        attributes: Rows | None = None,
        ids: np.ndarray | None = None,
    ) -> Self:
        """The simple undirected graph on these edges. `sizes` cuts the nodes into member graphs."""
        one, other = _as_long(first), _as_long(second)
        keys = torch.cat([one * num_nodes + other, other * num_nodes + one])
        keys = distinct(keys[(one != other).repeat(2)])
        starts = torch.searchsorted(
            keys, torch.arange(num_nodes + 1, device=keys.device) * num_nodes
        )
        adjacency = Adjacency(starts, keys.remainder_(max(num_nodes, 1)), num_nodes, symmetric=True)
        members = offsets_of(_as_long([num_nodes] if sizes is None else sizes)).to(keys.device)
        return cls(adjacency, members, attributes, ids)

    @classmethod
    def union(cls, graphs: Sequence["Graph"]) -> "Graph":
        """The graphs side by side. Attributes, ids and edge tags are kept where all have them."""
        if len(graphs) == 1:
            return graphs[0]
        starts = np.cumsum([0, *(graph.num_nodes for graph in graphs)]).tolist()
        senders = [g.adjacency.senders + start for g, start in zip(graphs, starts, strict=False)]
        offsets = offsets_of(torch.cat([graph.adjacency.counts for graph in graphs]))

        def joined(name: str, join: Callable[[list[Any]], T]) -> T | None:
            parts = [getattr(graph, name) for graph in graphs]
            alike = all(part is not None and part.shape[1:] == parts[0].shape[1:] for part in parts)
            return join(parts) if alike else None

        names = {graph.attribute_names for graph in graphs} - {None}
        attributes = joined("attributes", partial(concatenate, dim=0)) if len(names) <= 1 else None
        edge_list = None
        if any(graph.edge_list is not None for graph in graphs):
            edge_list = EdgeList.union([graph.listed_edges for graph in graphs], starts)
        return cls(
            Adjacency(offsets, torch.cat(senders), starts[-1], symmetric=True),
            offsets_of(torch.cat([graph.sizes for graph in graphs])),
            attributes,
            joined("ids", np.concatenate),
            attribute_names=names.pop() if names and attributes is not None else None,
            attribute_table=_joined_tables([graph.attribute_table for graph in graphs]),
            edge_list=edge_list,
            **{name: joined(name, torch.cat) for name in EDGE_FIELDS},
        )

    @property
    def num_nodes(self) -> int:
        return self.adjacency.num_receivers

    @property
    def num_edges(self) -> int:
        """Undirected edges."""
        return len(self.adjacency.senders) // 2

    @property
    def num_inner(self) -> int:
        """How many nodes, from the first, have all that they need to be embedded."""
        return self.num_nodes

    @property
    def num_members(self) -> int:
        return len(self.member_offsets) - 1

    @property
    def has_attributes(self) -> bool:
        return self.attributes is not None or self.attribute_table is not None

    @property
    def device(self) -> torch.device:
        return self.adjacency.offsets.device

    @property
    def degree(self) -> Tensor:
        return self.adjacency.counts

    @property
    def whole(self) -> "Graph":
        """The graph that this one is a sample of, or this one itself."""
        return self

    @property
    def sampling_weights(self) -> Tensor | None:
        """Where neighbours were sampled, how many true ones each of a node's stands for."""
        return None

    def representative(self, rows: Tensor) -> Tensor:
        """Of a row a node, those that statistics of the whole graph should be taken from."""
        return rows

    @cached_property
    def sizes(self) -> Tensor:
        """The number of nodes in each member graph."""
        return self.member_offsets.diff()

    @property
    def member_entries(self) -> Tensor:
        """The number of adjacency entries in each member graph."""
        return self.adjacency.offsets[self.member_offsets].diff()

    @cached_property
    def member_of(self) -> Tensor:
        """The member graph of each node."""
        return torch.repeat_interleave(self.sizes)

    @cached_property
    def all_nodes(self) -> Tensor:
        return torch.arange(self.num_nodes, device=self.device)

    @cached_property
    def names(self) -> np.ndarray:
        """The ids, or the nodes' numbers as text where there are none."""
        return (
            np.arange(self.num_nodes).astype(str).astype(object) if self.ids is None else self.ids
        )

    @cached_property
    def edges(self) -> Tensor:
        """[2, edges]: each undirected edge once, smaller end first."""
        ends = torch.stack([self.adjacency.receivers, self.adjacency.senders])
        return ends[:, ends[0] < ends[1]]

    @property
    def directed(self) -> bool:
        return self.edge_list is not None and self.edge_list.directed

    @property
    def listed_edges(self) -> EdgeList:
        """The `edge_list`, or else each undirected edge once."""
        return EdgeList(self.edges.cpu().numpy()) if self.edge_list is None else self.edge_list

    @cached_property
    def _link_keys(self) -> Tensor:
        first, second = torch.from_numpy(self.listed_edges.ends)
        return distinct(first.long() * self.num_nodes + second)

    @property
    def links(self) -> Tensor:
        """[2, links] on the CPU: the distinct ordered pairs if it is directed, or else `edges`."""
        if not self.directed:
            return self.edges.cpu()
        return torch.stack([self._link_keys // self.num_nodes, self._link_keys % self.num_nodes])

    @property
    def num_links(self) -> int:
        return len(self._link_keys) if self.directed else self.num_edges

    @cached_property
    def directed_degrees(self) -> Tensor:
        """[2, nodes] on the CPU: how many nodes each has an edge to, and an edge from."""
        if not self.directed:
            return self.degree.cpu().expand(2, -1)
        return torch.stack([torch.bincount(end, minlength=self.num_nodes) for end in self.links])

    def has_edges(self, pairs: Tensor) -> Tensor:
        """Whether each of these [2, n] pairs is an edge, from first to second if it is directed."""
        if not self.directed:
            return (self.find_edges(*pairs.to(self.device)) >= 0).to(pairs.device)
        first, second = pairs.cpu()
        return (locate(self._link_keys, first * self.num_nodes + second) >= 0).to(pairs.device)

    @cached_property
    def digest(self) -> str:
        """A hash of the content."""
        names = "" if self.ids is None else "\0".join(self.ids)
        structure = (self.adjacency.offsets, self.adjacency.senders, self.member_offsets)
        columns = list(self.attribute_names or ())
        if self.attribute_table is not None:
            columns.append(_table_digest(self.attribute_table))
        if self.edge_list is not None:
            columns.append(self.edge_list.digest)
        return digest_of(*structure, self.attributes, self.edge_tags, names, *columns)

    def __getstate__(self) -> dict[str, Any]:
        """The cache stays behind, since some of its keys hold in this process alone."""
        return {each.name: getattr(self, each.name) for each in fields(self)} | {"_cache": {}}

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Derived structure lives here, never in an encoder, so encoders move between graphs."""
        if key not in self._cache:
            self._cache[key] = compute()
        return self._cache[key]

    def of_whole(self, key: Hashable, compute: "Callable[[Graph], Tensor]") -> Tensor:
        """A cached row a node, computed on the whole graph even if this is a sample of it."""
        return self.cached(key, lambda: compute(self))

    def of_entries(self, key: Hashable, compute: "Callable[[Graph], Tensor]") -> Tensor:
        """Likewise, a row for each entry of the adjacency."""
        return self.cached(key, lambda: compute(self))

    def find_edges(self, first: Tensor, second: Tensor) -> Tensor:
        """Each pair's index in the adjacency, or -1 where it is no edge."""
        adjacency, n = self.adjacency, self.num_nodes
        keys = self.cached("edge keys", lambda: adjacency.receivers * n + adjacency.senders)
        return locate(keys, first * n + second)

    def entries_of(self, ends: np.ndarray) -> np.ndarray:
        """`find_edges` for [2, n] pairs on the CPU."""
        return self.find_edges(*_as_long(ends).to(self.device)).cpu().numpy()

    def keep_edges(self, kept: Tensor, symmetric: bool) -> Self:
        """The graph with only those entries of the adjacency where `kept` is true."""
        fewer = self.keep_entries(kept, symmetric)
        if self.edge_list is None or not symmetric:
            return fewer
        rows = kept.cpu().numpy()[self.entries_of(self.edge_list.ends)]
        return replace(fewer, edge_list=self.edge_list[rows])

    def keep_rows(self, kept: np.ndarray) -> Self:
        """The graph as it would be if only these rows of `listed_edges` had been listed."""
        rows = self.listed_edges[kept]
        entries = self.entries_besides(_as_long(rows.ends).to(self.device))
        return replace(self.keep_entries(~entries, symmetric=True), edge_list=rows)

    def keep_entries(self, kept: Tensor, symmetric: bool) -> Self:
        """`keep_edges` for the pattern alone, with no `edge_list`."""
        old, shape = self.adjacency, (self.num_nodes, self.num_nodes)
        adjacency = Adjacency.from_sorted(old.receivers[kept], old.senders[kept], shape, symmetric)
        return replace(self, adjacency=adjacency, edge_list=None, **self.edge_data(kept))

    def edge_data(self, entries: Tensor) -> dict[str, Any]:
        """What is known of these entries of the adjacency, by field."""
        known = {name: getattr(self, name) for name in EDGE_FIELDS}
        return {name: values[entries] for name, values in known.items() if values is not None}

    def without(self, pairs: Tensor) -> Self:
        """The graph less any edge between these [2, n] pairs, in both directions."""
        return self.keep_edges(self.entries_besides(pairs), self.adjacency.symmetric)

    def entries_besides(self, pairs: Tensor) -> Tensor:
        """For each entry of the adjacency, whether it joins none of these pairs."""
        found = self.find_edges(pairs.flatten(), pairs.flip(0).flatten())
        kept = torch.ones_like(self.adjacency.senders, dtype=torch.bool)
        kept[found[found >= 0]] = False
        return kept

    def select(self, members: Tensor) -> tuple["Graph", Tensor]:
        """These member graphs alone, and the numbers that their nodes have here."""
        members = members.to(self.device)
        _, nodes = ranges(self.member_offsets[members], self.sizes[members])
        row, entry = self.adjacency.edges_of(nodes)
        senders = self.adjacency.senders[entry] - nodes[row] + row
        offsets = offsets_of(self.adjacency.counts[nodes])
        table = self.attribute_table
        part = Graph(
            Adjacency(offsets, senders, len(nodes), self.adjacency.symmetric),
            offsets_of(self.sizes[members]),
            None if self.attributes is None else pick(self.attributes, nodes),
            None if self.ids is None else self.ids[nodes.cpu().numpy()],
            attribute_names=self.attribute_names,
            attribute_table=None if table is None else table.take(nodes.cpu().numpy()),
            edge_list=None if self.edge_list is None else self._rows_among(nodes.cpu()),
            **self.edge_data(entry),
        )
        return part, nodes

    def _rows_among(self, nodes: Tensor) -> EdgeList:
        """The rows of whole member graphs, numbered by their nodes' places among these."""
        edges = self.listed_edges

        def by_first_end() -> Adjacency:
            first, order = _as_long(edges.ends[0]).sort(stable=True)
            return Adjacency.from_sorted(first, order, (self.num_nodes, len(edges)))

        index = self.cached("rows by first end", by_first_end)
        place, entry = index.edges_of(nodes)
        rows = edges[index.senders[entry].numpy()]
        return replace(rows, ends=rows.ends + (place - nodes[place]).numpy())

    def to(self, device: torch.device) -> "Graph":
        if device.type == self.device.type:
            return self
        tensors = {
            name: getattr(self, name) for name in ("member_offsets", "attributes", *EDGE_FIELDS)
        }

        def move() -> Graph:
            moved = {name: t.to(device) for name, t in tensors.items() if t is not None}
            return replace(self, adjacency=self.adjacency.to(device), **moved)

        return self.cached(device, move)


def digest_of(*parts: Rows | str | None) -> str:
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, SparseRows):
            matrix = to_scipy(part)
            arrays = map(torch.from_numpy, (matrix.indptr, matrix.indices, matrix.data))
            digest.update(digest_of(str(matrix.shape), *arrays).encode())
        elif isinstance(part, Tensor):
            digest.update(f"{part.dtype}{tuple(part.shape)}".encode())
            digest.update(np.ascontiguousarray(part.cpu().numpy()).data)
        else:
            digest.update(repr(part).encode())
    return digest.hexdigest()


def _table_digest(table: "pa.Table") -> str:
    from pandas.util import hash_pandas_object

    rows = hash_pandas_object(table.to_pandas(), index=False).to_numpy()
    return digest_of(str(table.schema.remove_metadata()), hashlib.sha256(rows.data).hexdigest())


def _joined_tables(tables: "Sequence[pa.Table | None]") -> "pa.Table | None":
    present = [table for table in tables if table is not None]
    if len(present) < len(tables) or any(each.schema != present[0].schema for each in present):
        return None
    import pyarrow as pa

    return pa.concat_tables(present)


def _as_long(values: ArrayLike | Tensor) -> Tensor:
    if isinstance(values, Tensor):
        return values.long()
    return torch.from_numpy(np.require(values, np.int64, ["C", "W"]))
