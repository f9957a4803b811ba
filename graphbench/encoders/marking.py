"""ID-GNN Full (You, Gomes-Selman, Ying and Leskovec, AAAI 2021): a marked copy of each ego network.

Marking a centre changes only the states near it. So the copies hold just those nodes, and read
all other neighbours from the unmarked graph, which sits in front of them. That equals running
the network on the whole graph once for each centre, with true degrees at the boundary.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.graph import Adjacency, Graph, SampledGraph
from graphbench.graph.adjacency import offsets_of
from graphbench.graph.ego import Balls, balls
from graphbench.graph.propagation import neighbours

MAX_COPIED_EDGES = 50_000_000


@dataclass(frozen=True)
class Marked:
    graph: Graph  # the original's nodes, then the copies
    origin: Tensor  # the original node behind each row
    centres: Tensor  # the rows of the marked nodes
    copies: Balls

    def rows(self, ego: Tensor, node: Tensor) -> Tensor:
        """Where each node's state is, as seen with each ego's centre marked."""
        return _rows(self.copies, ego, node)


def mark(graph: Graph, centres: Tensor, radius: int) -> Marked:
    require_room(graph, centres, radius)
    copies, adjacency = balls(graph, centres, radius), graph.adjacency
    entry, edge = adjacency.edges_of(copies.node)
    senders = torch.cat(
        [adjacency.senders, _rows(copies, copies.ego[entry], adjacency.senders[edge])]
    )
    origin = torch.cat([graph.all_nodes, copies.node])
    joined = Adjacency(offsets_of(adjacency.counts[origin]), senders, len(origin))
    whole = SampledGraph(joined, origin.new_tensor([0, len(origin)]), parent=graph, origin=origin)
    return Marked(whole, origin, graph.num_nodes + (copies.depth == 0).nonzero().flatten(), copies)


def _rows(copies: Balls, ego: Tensor, node: Tensor) -> Tensor:
    found = copies.find(ego, node)
    return torch.where(found >= 0, copies.graph.num_nodes + found, node)


def require_room(graph: Graph, centres: Tensor, radius: int) -> None:
    """Bounds a ball's edges by the walks that could reach them, and by its member graph's."""
    degree = bound = graph.degree.float()[:, None]
    for _ in range(radius):
        bound = degree + neighbours(graph, bound)
    in_member = graph.member_entries[graph.member_of]
    total = float(bound.flatten().minimum(in_member)[centres].sum())
    if total > MAX_COPIED_EDGES:
        raise GraphbenchError(
            f"encoder.id_gnn=full would copy up to {total:.1e} edges here; the limit is "
            f"{MAX_COPIED_EDGES:.0e}. Use encoder.id_gnn=fast, or a lower encoder.depth."
        )
