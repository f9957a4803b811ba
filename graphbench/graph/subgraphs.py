"""Subgraphs around some nodes, which keep a training step's cost apart from the graph's size."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor

from graphbench.graph.adjacency import Adjacency, distinct, offsets_of
from graphbench.graph.graph import Graph
from graphbench.graph.sampled import SampledGraph
from graphbench.graph.sampling import sample_neighbours

Sampling = Literal["auto", "always", "never"]

LARGE_NODES, LARGE_EDGES = 50_000, 1_000_000
FANOUT = 20
MOST_LEAVES = 400  # a seed; deep encoders get a smaller fan-out


def should_sample(graph: Graph, hops: int | None, sampling: Sampling) -> bool:
    """An encoder that looks at the whole graph is never sampled."""
    large = graph.num_nodes > LARGE_NODES or graph.num_edges > LARGE_EDGES
    return hops is not None and (sampling == "always" or (sampling == "auto" and large))


@dataclass(frozen=True)
class Subgraph:
    graph: SampledGraph
    wanted: Tensor  # the rows of the nodes that were asked for


def sample_subgraph(graph: Graph, core: int, wanted: Tensor, hops: int) -> Subgraph:
    """The sampled `hops`-hop surroundings of the wanted nodes and of about `core` uniform ones.

    The uniform ones come first, and stand for the whole graph in BatchNorm and pooling. Nodes keep
    their true degrees, and sums are scaled up to them, so they are unbiased for those of inference.
    """
    fanout = max(2, min(FANOUT, int(MOST_LEAVES ** (1 / max(hops, 1)))))
    uniform = distinct(torch.randint(graph.num_nodes, (core,), device=graph.device))

    def some_neighbours(nodes: Tensor) -> tuple[Tensor, Tensor]:
        others, filled = sample_neighbours(graph.adjacency, nodes, fanout)
        return filled.sum(1), others[filled]

    return _grow(graph, uniform, wanted, hops, some_neighbours)


def surroundings(graph: Graph, wanted: Tensor, hops: int) -> Subgraph:
    """All that the wanted nodes hear from within `hops` hops."""
    adjacency = graph.adjacency

    def all_neighbours(nodes: Tensor) -> tuple[Tensor, Tensor]:
        return adjacency.counts[nodes], adjacency.senders[adjacency.edges_of(nodes)[1]]

    return _grow(graph, wanted.new_zeros(0), wanted, hops, all_neighbours)


def _grow(
    graph: Graph,
    core: Tensor,
    wanted: Tensor,
    hops: int,
    neighbours_of: Callable[[Tensor], tuple[Tensor, Tensor]],
) -> Subgraph:
    """`neighbours_of` gives how many senders each node gets, and those senders."""
    # Clearing this table would cost as much as the whole graph, so it keeps stale rows from
    # earlier calls. A node has been added only if `nodes[row_of[node]]` is that node.
    row_of = graph.cached("rows in a subgraph", lambda: torch.zeros_like(graph.degree))

    def joined(nodes: Tensor, more: Tensor) -> Tensor:
        if len(nodes):
            more = more[nodes.take(row_of.take(more).clamp_(0, len(nodes) - 1)) != more]
        more = distinct(more)
        row_of[more] = torch.arange(len(nodes), len(nodes) + len(more), device=graph.device)
        return torch.cat([nodes, more])

    nodes = joined(joined(core[:0], core), wanted.flatten())
    rings, counts, senders = [0, len(nodes)], [], [nodes[:0]]
    for _ in range(hops):
        count, others = neighbours_of(nodes[rings[-2] :])
        nodes = joined(nodes, others)
        rings.append(len(nodes))
        counts.append(count)
        senders.append(row_of.take(others))
    sizes = torch.cat([*counts, nodes.new_zeros(rings[-1] - rings[-2])])
    shift = torch.repeat_interleave(sizes).mul_(len(nodes))
    rising = distinct(torch.cat(senders).add_(shift)).sub_(shift)
    part = SampledGraph(
        Adjacency(offsets_of(sizes), rising, len(nodes)),
        nodes.new_tensor([0, len(nodes)]),
        core=len(core) or None,
        true_degree=graph.degree.take(nodes),
        rings=tuple(rings[1:]),
        parent=graph,
        origin=nodes,
    )
    return Subgraph(part, row_of[wanted])


def inward(graph: SampledGraph, hops: int) -> Graph:
    """Of a graph that was cut out, the edges into the nodes within so many hops.

    It is rectangular: its nodes are those receivers, and its degrees and origins their senders'.
    """

    def build() -> Graph:
        receivers, senders = graph.rings[hops : hops + 2]
        offsets = graph.adjacency.offsets[: receivers + 1]
        return SampledGraph(
            Adjacency(offsets, graph.adjacency.senders[: int(offsets[-1])], senders),
            offsets.new_tensor([0, receivers]),
            parent=graph.parent,
            origin=graph.origin[:senders],
            core=graph.core,
            true_degree=graph.degree[:senders],
        )

    return graph.cached(("inward", hops), build)


def random_edges(graph: Graph, count: int) -> Tensor:
    """[2, count], uniform and with repeats, at a cost that does not depend on the graph's size."""
    adjacency = graph.adjacency
    total = len(adjacency.senders)
    entries = torch.randint(max(total, 1), (count if total else 0,), device=graph.device)
    return torch.stack(
        [torch.searchsorted(adjacency.offsets, entries, right=True) - 1, adjacency.senders[entries]]
    )
