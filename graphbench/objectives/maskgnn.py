"""MaskGNN: attribute masking (Hu et al., "Strategies for pre-training GNNs", ICLR 2020).

floor(rate * n) + 1 nodes of each graph get a learned mask vector as input, and a linear map of
their embeddings predicts what they had, under cross-entropy.

Departure: inputs whose rows are not distributions (one-hot or row-normalised) are predicted under
squared error. With degree inputs the task is nearly trivial, since a sum counts neighbours.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.graph import Graph, dense
from graphbench.objectives.augmentations import mask_nodes
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch
from graphbench.ranges import Fraction


def choose_in_each_graph(graph: Graph, counts: Tensor) -> Tensor:
    """For each node, whether it is among `counts[g]` random nodes of its member graph g."""
    order = (graph.member_of + torch.rand(graph.num_nodes, device=graph.device).double()).argsort()
    place = graph.all_nodes - graph.member_offsets[graph.member_of]
    return torch.zeros_like(place, dtype=torch.bool).index_put_(
        (order,), place < counts[graph.member_of]
    )


class MaskGNN(Objective):
    def __init__(self, encoder: Encoder, *, rate: Fraction) -> None:
        super().__init__()
        self.rate = rate
        self.mask = nn.Parameter(torch.zeros(encoder.in_width))
        self.head = nn.Linear(encoder.width, encoder.in_width)

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        graph = batch.graph
        hidden = choose_in_each_graph(graph, (self.rate * graph.sizes.double() + 1e-9).long() + 1)
        z = encoder.inner(graph, mask_nodes(batch.inputs, hidden, self.mask))
        asked = batch.nodes[hidden[batch.nodes]]
        guess, truth = self.head(z[asked]), dense(batch.inputs[asked])
        total = truth.sum(1)
        if (
            truth.shape[1] > 1
            and (truth >= 0).all()
            and (((total - 1).abs() < 1e-4) | (total == 0)).all()
        ):
            return F.cross_entropy(guess, truth, reduction="sum") / max(len(asked), 1)
        return F.mse_loss(guess, truth, reduction="sum") / max(truth.numel(), 1)
