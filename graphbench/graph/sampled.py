"""A graph made from some of another's nodes or edges, for a step of training."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields
from functools import cached_property

from torch import Tensor

from graphbench.graph.graph import Graph


@dataclass(frozen=True, eq=False, kw_only=True)
class SampledGraph(Graph):
    """It answers for degrees and statistics as the graph that it came from would."""

    parent: Graph
    origin: Tensor  # each node's number there
    true_degree: Tensor | None = None  # each node's degree there, if that should count
    core: int | None = None  # if neighbours were sampled, so many leading nodes are a uniform draw
    # How many nodes are within 0, 1, ... hops of those that it was cut around. They come in
    # that order.
    rings: tuple[int, ...] = ()

    @property
    def num_inner(self) -> int:
        return self.rings[0] if self.rings else self.num_nodes

    @property
    def degree(self) -> Tensor:
        return self.adjacency.counts if self.true_degree is None else self.true_degree

    @property
    def whole(self) -> Graph:
        return self.parent

    @cached_property
    def sampling_weights(self) -> Tensor | None:
        counts = self.adjacency.counts
        return None if self.core is None else self.degree[: len(counts)] / counts.clamp(min=1)

    def representative(self, rows: Tensor) -> Tensor:
        return rows if self.core is None else rows[: self.core]

    def of_whole(self, key: Hashable, compute: Callable[[Graph], Tensor]) -> Tensor:
        return self.parent.of_whole(key, compute)[self.origin]

    def of_entries(self, key: Hashable, compute: Callable[[Graph], Tensor]) -> Tensor:
        return self.parent.of_entries(key, compute)[self._entries_there]

    @cached_property
    def _entries_there(self) -> Tensor:
        ends = self.adjacency.receivers, self.adjacency.senders
        return self.parent.find_edges(*(self.origin[end] for end in ends))


def thinned(graph: Graph, kept: Tensor, symmetric: bool) -> SampledGraph:
    """`graph.keep_edges`, but costly statistics are not computed again."""
    fewer = graph.keep_entries(kept, symmetric)
    parts = {each.name: getattr(fewer, each.name) for each in fields(fewer) if each.init}
    parts.update(parent=graph, origin=graph.all_nodes)
    return SampledGraph(**parts)
