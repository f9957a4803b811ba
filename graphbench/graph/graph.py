"""One graph, or many side by side."""

import hashlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import Any, Self, TypeVar

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from graphbench.graph.adjacency import Adjacency, distinct, locate, offsets_of, ranges
from graphbench.graph.rows import Rows, SparseRows, concatenate, pick, to_scipy

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Graph:
    """Structure and node attributes, never labels.

    Graphs that were read or generated are simple and undirected, with each edge listed from both
    ends and neighbours in rising order. Those derived for training (with dropped edges, sampled,
    or with marked copies) may be directed.
    """

    adjacency: Adjacency
    member_offsets: Tensor  # where each member graph's nodes start
    attributes: Rows | None = None
    ids: np.ndarray | None = None  # the nodes' names, as text
    edge_tags: Tensor | None = None  # a category for each entry of the adjacency
    attribute_names: tuple[str, ...] | None = None  # None: known by position alone
    # In a derived graph, the first `core` nodes stand for the whole graph in statistics.
    core: int | None = None
    # In a graph that was cut out of another, the degrees there.
    true_degree: Tensor | None = None
    # There too: how many nodes are within 0, 1, ... hops of those that it was cut around. Nearer
    # nodes come first.
    rings: tuple[int, ...] | None = None
    # What a graph was thinned or sampled from, and its nodes' numbers there.
    derived_from: "tuple[Graph, Tensor] | None" = None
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
        return cls(
            Adjacency(offsets, torch.cat(senders), starts[-1], symmetric=True),
            offsets_of(torch.cat([graph.sizes for graph in graphs])),
            attributes,
            joined("ids", np.concatenate),
            joined("edge_tags", torch.cat),
            names.pop() if names and attributes is not None else None,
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
        """How many nodes it was cut around; all of them if it was not cut out."""
        return self.num_nodes if self.rings is None else self.rings[0]

    @property
    def num_members(self) -> int:
        return len(self.member_offsets) - 1

    @property
    def device(self) -> torch.device:
        return self.adjacency.offsets.device

    @property
    def degree(self) -> Tensor:
        return self.adjacency.counts if self.true_degree is None else self.true_degree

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

    @cached_property
    def digest(self) -> str:
        """A hash of the content."""
        names = "" if self.ids is None else "\0".join(self.ids)
        structure = (self.adjacency.offsets, self.adjacency.senders, self.member_offsets)
        columns = self.attribute_names or ()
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
        """Cached rows for the nodes, computed on the graph that this one was derived from."""
        if self.derived_from is None:
            return self.cached(key, lambda: compute(self))
        whole, nodes = self.derived_from
        return whole.of_whole(key, compute)[nodes]

    def thinned(self, kept: Tensor, symmetric: bool) -> Self:
        """`keep_edges` for one step of training: costly statistics still come from this graph."""
        return replace(self.keep_edges(kept, symmetric), derived_from=(self, self.all_nodes))

    def find_edges(self, first: Tensor, second: Tensor) -> Tensor:
        """Each pair's index in the adjacency, or -1 where it is no edge."""
        adjacency, n = self.adjacency, self.num_nodes
        keys = self.cached("edge keys", lambda: adjacency.receivers * n + adjacency.senders)
        return locate(keys, first * n + second)

    def keep_edges(self, kept: Tensor, symmetric: bool) -> Self:
        """The graph with only those entries of the adjacency where `kept` is true."""
        old, shape = self.adjacency, (self.num_nodes, self.num_nodes)
        adjacency = Adjacency.from_sorted(old.receivers[kept], old.senders[kept], shape, symmetric)
        tags = None if self.edge_tags is None else self.edge_tags[kept]
        return replace(self, adjacency=adjacency, edge_tags=tags)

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
        part = Graph(
            Adjacency(offsets, senders, len(nodes), self.adjacency.symmetric),
            offsets_of(self.sizes[members]),
            None if self.attributes is None else pick(self.attributes, nodes),
            None if self.ids is None else self.ids[nodes.cpu().numpy()],
            None if self.edge_tags is None else self.edge_tags[entry],
            self.attribute_names,
        )
        return part, nodes

    def to(self, device: torch.device) -> "Graph":
        if device.type == self.device.type:
            return self
        tensors = {
            name: getattr(self, name) for name in ("member_offsets", "attributes", "edge_tags")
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


def _as_long(values: ArrayLike | Tensor) -> Tensor:
    if isinstance(values, Tensor):
        return values.long()
    return torch.from_numpy(np.require(values, np.int64, ["C", "W"]))
