"""Ego networks as sets of nodes: many of them side by side in one graph."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from graphbench.graph.adjacency import Adjacency, distinct, locate
from graphbench.graph.graph import Graph
from graphbench.graph.sampling import sample_neighbours


@dataclass(frozen=True)
class Balls:
    """One entry for each node near each centre, sorted by centre and then by node."""

    graph: Graph
    count: int  # of centres
    keys: Tensor  # centre's index * nodes + node
    depth: Tensor

    @property
    def ego(self) -> Tensor:
        return self.keys // self.graph.num_nodes

    @property
    def node(self) -> Tensor:
        return self.keys % self.graph.num_nodes

    def find(self, ego: Tensor, node: Tensor) -> Tensor:
        """The entry of each node in each ego's ball, or -1."""
        return locate(self.keys, ego * self.graph.num_nodes + node)

    def where(self, kept: Tensor) -> "Balls":
        return replace(self, keys=self.keys[kept], depth=self.depth[kept])

    def induced(self, fanout: int | None = None) -> Graph:
        """One member graph a centre. With a fanout, a node looks at only so many of its edges."""
        entry, other = _step(self.graph.adjacency, self.node, fanout)
        found = self.find(self.ego[entry], other)
        sizes = torch.bincount(self.ego, minlength=self.count)
        return Graph.from_edges(entry[found >= 0], found[found >= 0], len(self.keys), sizes=sizes)


def balls(graph: Graph, centres: Tensor, radius: int, fanout: int | None = None) -> Balls:
    """Breadth-first search from every centre at once; with a fanout, along sampled edges only."""
    n = graph.num_nodes
    keys = frontier = torch.arange(len(centres), device=graph.device) * n + centres
    depth = torch.zeros_like(keys)
    for hop in range(1, radius + 1):
        entry, other = _step(graph.adjacency, frontier % n, fanout)
        reached = distinct((frontier - frontier % n)[entry] + other)
        frontier = reached[locate(keys, reached) < 0]
        keys, order = torch.cat([keys, frontier]).sort(stable=True)
        depth = torch.cat([depth, torch.full_like(frontier, hop)])[order]
    return Balls(graph, len(centres), keys, depth)


def _step(adjacency: Adjacency, nodes: Tensor, fanout: int | None) -> tuple[Tensor, Tensor]:
    """Edges out of the nodes: the index into `nodes`, and the other end."""
    if fanout is None:
        index, edge = adjacency.edges_of(nodes)
        return index, adjacency.senders[edge]
    others, filled = sample_neighbours(adjacency, nodes, fanout)
    return filled.nonzero()[:, 0], others[filled]
