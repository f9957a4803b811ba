"""DGI: Deep Graph Infomax (Veličković, Fedus, Hamilton, Liò, Bengio and Hjelm, ICLR 2019).

A bilinear scorer s(h) = h M c + b tells real nodes from those embedded with shuffled inputs, given
the graph's summary c = sigmoid(mean h). The loss is the mean cross-entropy over both.

Departure: in a collection of graphs, each has its own summary. With constant inputs the shuffle
changes nothing, and nothing can be learned.
"""

import math

import torch
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.encoders.linear import Linear
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch
from graphbench.training.losses import contrast


def bilinear(left: int, right: int) -> Linear:
    """The matrix of a bilinear form. It starts small: Glorot's rule on 1 x left x right."""
    matrix = Linear(left, right, bias=False)
    nn.init.xavier_uniform_(matrix.weight.detach()[None])
    return matrix


class SummaryScorer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.bilinear = bilinear(width, width)
        self.bias = nn.Parameter(torch.zeros(()))

    def forward(self, batch: Batch, summarised: Tensor, real: Tensor, corrupted: Tensor) -> Tensor:
        key = self.bilinear(batch.summary(summarised).sigmoid())
        rows = batch.scored(real), batch.scored(corrupted)
        logits = (h @ key[0] if len(key) == 1 else (h * key).sum(1) for h in rows)
        return contrast(*(each + self.bias for each in logits)) / 2


class DGI(Objective):
    chance_loss = math.log(2)

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.scorer = SummaryScorer(encoder.width)

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        real, corrupted = (encoder.inner(batch.graph, x) for x in batch.real_and_shuffled())
        return self.scorer(batch, real, real, corrupted)
