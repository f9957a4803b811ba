"""The cross-entropy between sigmoid(z z^T) and A + I, without anything N x N."""

import torch.nn.functional as F
from torch import Tensor

from graphbench.encoders.base import multiply_ends
from graphbench.graph import Graph
from graphbench.objectives.batches import Batch

EDGES_PER_NODE = 32  # sampled edges for each sampled node


def sample_pairs(batch: Batch, sample: int) -> tuple[Tensor, Tensor]:
    """The nodes whose pairs are scored, and the edges."""
    return batch.some_nodes(sample), batch.edges(EDGES_PER_NODE * sample)


def reconstruction(z: Tensor, nodes: Tensor, edges: Tensor, whole: Graph) -> tuple[Tensor, Tensor]:
    """The loss on the ones of A + I and that on its zeros, each summed and divided by N^2.

    They are exact with every node and edge, and unbiased estimates with uniform samples of them.
    """
    n, entries = whole.num_nodes, 2 * whole.num_edges
    rows = z.index_select(0, nodes)
    on_edges = multiply_ends(z, edges).sum(1)

    def over_edges(logits: Tensor) -> Tensor:
        return entries * F.softplus(logits).sum() / max(len(logits), 1)

    ones = n * F.softplus(-rows.square().sum(1)).mean() + over_edges(-on_edges)
    if 1 < len(rows) < n:  # one half against the other: every node, at a quarter of the cost
        first, second = rows.chunk(2)
        off_diagonal = F.softplus(first @ second.T).mean()
    else:
        off_diagonal = F.softplus(rows @ rows.T).fill_diagonal_(0).sum() / max(n * (n - 1), 1)
    zeros = n * (n - 1) * off_diagonal - over_edges(on_edges)
    return ones / n**2, zeros / n**2
