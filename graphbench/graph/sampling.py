"""Vectorised neighbour and ego-graph sampling. Draws come from the random stream in force."""

from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.graph.adjacency import Adjacency
from graphbench.graph.graph import Graph


def sample_neighbours(adjacency: Adjacency, nodes: Tensor, fanout: int) -> tuple[Tensor, Tensor]:
    """Up to `fanout` distinct neighbours of each node, every subset equally likely.

    Returns them as [nodes, fanout], and which of those places are filled. An empty place holds the
    node itself. The cost does not depend on the degrees.
    """
    degree = adjacency.counts[nodes]
    slot = torch.arange(fanout, device=nodes.device)[:, None]
    filled = slot < degree
    if not len(adjacency.senders):
        return nodes[:, None].repeat(1, fanout), filled.T
    # Floyd's algorithm, for all the nodes at once.
    last = (degree - fanout).clamp(min=0) + slot
    picks = torch.randint(2**62, last.shape, device=nodes.device)
    # A node with few neighbours ends up with all of them. Finding those would make a GPU wait.
    many = (degree > fanout).nonzero()[:, 0] if nodes.is_cpu and fanout > 8 else slice(None)
    picks, highest = picks[:, many], last[:, many]
    picks %= highest + 1
    for j in range(1, fanout):
        picks[j] = torch.where((picks[:j] == picks[j]).any(0), highest[j], picks[j])
    last[:, many] = picks
    entries = (adjacency.offsets[nodes] + last) * filled
    return torch.where(filled, adjacency.senders.take(entries), nodes).T, filled.T


@dataclass(frozen=True)
class Hop:
    """The edges that lead one hop further out. Both tensors are [centres, parents, fanout].

    Flattening the last two dimensions gives the parents of the next hop.
    """

    nodes: Tensor
    present: Tensor


def sample_ego_trees(
    adjacency: Adjacency, centres: Tensor, hops: int, fanout: int, outward: bool = False
) -> list[Hop]:
    """One ego-graph a centre, unrolled into a tree so that no two of them mix.

    With `outward`, an edge is left out if it ends at a node that an earlier hop has reached.
    """
    count = len(centres)
    parents, alive = centres[:, None], torch.ones_like(centres, dtype=torch.bool)[:, None]
    reached, tree = parents, []
    for _ in range(hops):
        nodes, filled = sample_neighbours(adjacency, parents.flatten(), fanout)
        shape = (count, parents.shape[1], fanout)
        nodes, present = nodes.reshape(shape), filled.reshape(shape) & alive[..., None]
        if outward:
            present &= (nodes[..., None] != reached[:, None, None]).all(-1)
            reached = torch.cat([reached, torch.where(present, nodes, -1).flatten(1)], dim=1)
        tree.append(Hop(nodes, present))
        parents, alive = nodes.flatten(1), present.flatten(1)
    return tree


def nodes_beside(graph: Graph, nodes: Tensor) -> Tensor:
    """For each node, a uniform draw from its own member graph."""
    member = graph.member_of[nodes]
    draws = torch.randint(2**62, nodes.shape, device=nodes.device)
    return graph.member_offsets[member] + draws % graph.sizes[member]
