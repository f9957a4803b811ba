"""The things that a task labels (nodes, pairs or whole graphs), and batches of them."""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor

from graphbench.encoders import Encoder
from graphbench.graph import Graph, Rows, SampledGraph
from graphbench.graph.propagation import neighbours, pool
from graphbench.graph.rows import constant, pick
from graphbench.graph.subgraphs import Subgraph, sample_subgraph, surroundings

Level = Literal["nodes", "pairs", "ordered pairs", "graphs"]
MOST_MARKED = 1024
UNIFORM_NODES = 128  # in a sampled subgraph, for its statistics


@dataclass(frozen=True)
class Items:
    graph: Graph
    x: Rows
    level: Level
    anchors: Tensor  # [1 or 2, items]: the node, the pair, or the graph's first node
    numbers: Tensor  # what the task calls them

    @property
    def members(self) -> Tensor:
        return self.graph.member_of.cpu()[self.anchors[0]]

    def embed(self, encoder: Encoder) -> Tensor:
        anchors = self.anchors.to(self.graph.device)
        if self.level == "pairs":
            return embed_pairs(encoder, self.graph, self.x, anchors)
        if self.level == "graphs":
            return encoder.graphs(self.graph, self.x).index_select(
                0, self.graph.member_of[anchors[0]]
            )
        return encoder.inner(self.graph, self.x).index_select(0, anchors[0])

    def subset(self, chosen: Tensor) -> "Items":
        return Items(self.graph, self.x, self.level, self.anchors[:, chosen], self.numbers[chosen])

    def sampled(self, hops: int) -> "Items":
        """The same items in a neighbour-sampled subgraph."""
        anchors = self.anchors.to(self.graph.device)
        return self._within(sample_subgraph(self.graph, UNIFORM_NODES, anchors, hops))

    def surrounded(self, hops: int) -> "Items":
        """The same items with only what lies within so many hops of them."""
        return self._within(surroundings(self.graph, self.anchors.to(self.graph.device), hops))

    def _within(self, part: Subgraph) -> "Items":
        x = constant(pick(self.x, part.graph.origin))
        return Items(part.graph, x, self.level, part.wanted, self.numbers)

    def groups(self, graphs: int) -> list["Items"]:
        """The items of random groups of about so many member graphs."""
        members, owner = self.members.unique(return_inverse=True)
        count = -(-len(members) // graphs)
        group = torch.randperm(len(members)) % count
        return [self.subset(group[owner] == index) for index in range(count)]

    def cut_out(self) -> "Items":
        """The same items, in a graph of only the member graphs that hold them."""
        part, nodes = self.graph.select(self.members.unique())
        anchors = torch.searchsorted(nodes.cpu(), self.anchors.contiguous()).to(part.device)
        return Items(part, constant(pick(self.x, nodes)), self.level, anchors, self.numbers)


def anchors_of(graph: Graph, level: Level) -> Tensor:
    """Those of every node, or of every member graph."""
    return (graph.member_offsets[:-1] if level == "graphs" else graph.all_nodes).cpu()[None]


def canonical_order(graph: Graph, x: Rows, level: Level) -> Tensor:
    """By a summary of each item's inputs and its neighbours', so that no id changes a fold."""
    weights = torch.rand(x.shape[1], 1, generator=torch.Generator().manual_seed(0))
    summary = (x @ weights.to(graph.device)).double()
    summary = summary + neighbours(graph, summary, "mean") / 3
    summary = pool(graph, summary, "sum") if level == "graphs" else summary
    return summary[:, 0].cpu().argsort(stable=True)


def embed_pairs(encoder: Encoder, graph: Graph, x: Rows, pairs: Tensor) -> Tensor:
    """An encoder that runs once for each first node gets a bounded number of them at a time."""
    if encoder.pairs_from_nodes and isinstance(graph, SampledGraph):
        return encoder.combine(encoder.inner(graph, x), pairs)
    if encoder.pairs_from_nodes:
        return encoder.pairs(graph, x, pairs)
    which = pairs[0].unique(return_inverse=True)[1]
    order = which.argsort()
    blocks = order.split(torch.bincount(which // MOST_MARKED).tolist())
    return torch.cat([encoder.pairs(graph, x, pairs[:, block]) for block in blocks])[
        order.argsort()
    ]
