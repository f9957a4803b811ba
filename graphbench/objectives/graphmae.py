"""GraphMAE (Hou et al., KDD 2022).

floor(rate * N) nodes are hidden: most get a learned mask vector, and a share `swap` another node's
input. Their embeddings are zeroed again, and one attention layer decodes their inputs from their
neighbours' under the loss (1 - cosine)^gamma.

The decoder's linear map is applied after its attention, which gives the same result on the hidden
rows alone. A cosine says nothing about inputs of width 1, so those are refused.
"""

from typing import Annotated

import torch
from annotated_types import Ge
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.encoders.gat import Attention
from graphbench.encoders.linear import Linear
from graphbench.errors import GraphbenchError
from graphbench.graph import dense
from graphbench.graph.rows import drop_values
from graphbench.objectives.augmentations import mask_nodes
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch
from graphbench.ranges import Fraction, Rate


def scaled_cosine_error(guess: Tensor, truth: Tensor, gamma: float) -> Tensor:
    cosine = (guess * truth).sum(1) / (guess.norm(dim=1) * truth.norm(dim=1)).clamp(min=1e-12)
    return (1 - cosine).clamp(min=0).pow(gamma).sum() / max(len(guess), 1)


class GraphMAE(Objective):
    def __init__(
        self,
        encoder: Encoder,
        *,
        rate: Fraction,
        swap: Rate,
        gamma: Annotated[float, Ge(1)],
        dropout: Rate,
    ) -> None:
        super().__init__()
        if encoder.in_width == 1:
            raise GraphbenchError(
                "pretrain=graphmae needs inputs wider than 1. Try features=profile."
            )
        self.rate, self.swap, self.gamma, self.dropout = rate, swap, gamma, dropout
        self.mask = nn.Parameter(torch.zeros(encoder.in_width))
        self.bridge = Linear(encoder.width, encoder.width, bias=False)
        self.attention = Attention(1, encoder.in_width, dropout / 2)
        self.decoder = Linear(encoder.width, encoder.in_width)

    def hops_needed(self, encoder_hops: int) -> int:
        return encoder_hops + 1  # the decoder's

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        graph, n = batch.graph, batch.graph.num_nodes
        place = torch.randperm(n, device=graph.device)
        count = max(int(self.rate * n), 1)
        hidden, swapped = place < count, place < int(self.swap * count)
        x = batch.inputs[
            torch.where(swapped, torch.randperm(n, device=graph.device), graph.all_nodes)
        ]
        z = encoder.nodes(graph, mask_nodes(x, hidden & ~swapped, self.mask))

        shown = (~hidden).nonzero().flatten()
        remasked = torch.zeros_like(z).index_copy(0, shown, self.bridge(z.index_select(0, shown)))
        asked = batch.nodes[hidden[batch.nodes]]
        sent = drop_values(remasked, self.dropout if self.training else 0)[:, None]
        guess = self.decoder(
            self.attention(graph, sent, self.decoder.weight)[:, 0].index_select(0, asked)
        )
        return scaled_cosine_error(guess, dense(batch.inputs[asked]), self.gamma)
