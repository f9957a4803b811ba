"""The cross-entropy between sigmoid(z z^T) and A + I, without anything N x N."""

import torch.nn.functional as F
from torch import Tensor

from graphbench.encoders.base import multiply_ends
from graphbench.objectives.batches import Batch

EDGES_PER_NODE = 32  # sampled edges for each sampled node


def reconstruction(z: Tensor, batch: Batch, sample: int) -> tuple[Tensor, Tensor]:
    """The loss on the ones of A + I and that on its zeros, each summed and divided by N^2.

    They are exact for up to `sample` nodes and 32 times as many edges. Beyond that they are
    unbiased estimates, from sampled edges and all the pairs among sampled nodes.
    """
    n, entries = batch.whole.num_nodes, 2 * batch.whole.num_edges
    rows = z.index_select(0, batch.some_nodes(sample))
    on_pairs = rows @ rows.T
    on_edges = multiply_ends(z, batch.edges(EDGES_PER_NODE * sample)).sum(1)

    def over_edges(logits: Tensor) -> Tensor:
        return entries * F.softplus(logits).sum() / max(len(logits), 1)

    ones = n * F.softplus(-on_pairs.diagonal()).mean() + over_edges(-on_edges)
    off_diagonal = F.softplus(on_pairs).fill_diagonal_(0).sum() / max(
        len(rows) * (len(rows) - 1), 1
    )
    zeros = n * (n - 1) * off_diagonal - over_edges(on_edges)
    return ones / n**2, zeros / n**2
