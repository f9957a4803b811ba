"""Neighbour-sampled subgraphs, which keep a training step's cost apart from the graph's size."""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor

from graphbench.graph.adjacency import Adjacency, distinct, locate
from graphbench.graph.graph import Graph
from graphbench.graph.sampling import sample_neighbours

Sampling = Literal["auto", "always", "never"]

LARGE_NODES, LARGE_EDGES = 50_000, 1_000_000
FANOUT = 10
MOST_LEAVES = 400  # a seed; deep encoders get a smaller fan-out


def should_sample(graph: Graph, hops: int | None, sampling: Sampling) -> bool:
    """An encoder that looks at the whole graph is never sampled."""
    large = graph.num_nodes > LARGE_NODES or graph.num_edges > LARGE_EDGES
    return hops is not None and (sampling == "always" or (sampling == "auto" and large))


@dataclass(frozen=True)
class Subgraph:
    graph: Graph
    origin: Tensor  # each node's number in the whole graph
    wanted: Tensor  # the rows of the nodes that were asked for


def sample_subgraph(graph: Graph, core: int, wanted: Tensor, hops: int) -> Subgraph:
    """The sampled `hops`-hop surroundings of the wanted nodes and of about `core` uniform ones.

    The uniform ones come first, and stand for the whole graph in BatchNorm and pooling. Nodes keep
    their true degrees, and sums are scaled up to them, so they are unbiased for those of inference.
    """
    fanout = max(2, min(FANOUT, int(MOST_LEAVES ** (1 / max(hops, 1)))))
    uniform = distinct(torch.randint(graph.num_nodes, (core,), device=graph.device))
    nodes = frontier = torch.cat([uniform, _not_among(distinct(wanted.flatten()), uniform)])
    receivers, senders = [nodes[:0]], [nodes[:0]]
    for _ in range(hops):
        others, filled = sample_neighbours(graph.adjacency, frontier, fanout)
        receivers.append(len(nodes) - len(frontier) + filled.nonzero()[:, 0])
        senders.append(others[filled])
        frontier = _not_among(distinct(senders[-1]), distinct(nodes))
        nodes = torch.cat([nodes, frontier])

    count = len(nodes)
    row_of = torch.empty(graph.num_nodes, dtype=torch.long, device=graph.device)
    row_of[nodes] = torch.arange(count, device=graph.device)
    keys = distinct(torch.cat(receivers) * count + row_of[torch.cat(senders)])
    sampled = Graph(
        Adjacency.from_sorted(keys // count, keys % count, (count, count)),
        nodes.new_tensor([0, count]),
        core=len(uniform),
        true_degree=graph.degree[nodes],
        derived_from=(graph, nodes),
    )
    return Subgraph(sampled, nodes, row_of[wanted])


def random_edges(graph: Graph, count: int) -> Tensor:
    """[2, count], uniform and with repeats, at a cost that does not depend on the graph's size."""
    adjacency = graph.adjacency
    total = len(adjacency.senders)
    entries = torch.randint(max(total, 1), (count if total else 0,), device=graph.device)
    return torch.stack(
        [torch.searchsorted(adjacency.offsets, entries, right=True) - 1, adjacency.senders[entries]]
    )


def _not_among(nodes: Tensor, known: Tensor) -> Tensor:
    return nodes[locate(known, nodes) < 0]
