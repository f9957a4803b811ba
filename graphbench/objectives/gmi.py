"""GMI: graphical mutual information (Peng et al., WWW 2020), in the form of the authors' code.

    L = 0.8 J(h_i; x_i) + J(h_i; n_i) + the weighted cross-entropy of sigmoid(H H^T) and A + I

where n_i = PReLU(the neighbours' average x W) and J contrasts a bilinear score, squashed by a
sigmoid, with that of other nodes. The average is plain (`weighting=mean`) or, as only the paper
has it, weighted by sigmoid(h_i . h_j) (`adaptive`).

Departures: W is the objective's own, not the encoder's first layer; all nodes share one sample of
negatives; and the last term is sampled beyond `sample` nodes. With `project` that term sees a
linear map of H, since after a ReLU it could lower a logit only by switching nodes off.
"""

from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.encoders.activation import PReLU
from graphbench.encoders.base import multiply_ends
from graphbench.encoders.linear import Linear
from graphbench.graph import Graph
from graphbench.graph.kernels import aggregate_sum, edge_softmax
from graphbench.graph.propagation import neighbours
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch
from graphbench.objectives.dgi import bilinear
from graphbench.objectives.reconstruction import reconstruction, sample_pairs
from graphbench.ranges import Count, NonNegative, TwoOrMore


class GMI(Objective):
    uses_edges = True

    def __init__(
        self,
        encoder: Encoder,
        *,
        weighting: Literal["mean", "adaptive"],
        own_weight: NonNegative,
        neighbour_weight: NonNegative,
        topology_weight: NonNegative,
        negatives: Count,
        sample: TwoOrMore,
        project: bool,
    ) -> None:
        super().__init__()
        self.project = nn.Linear(encoder.width, encoder.width) if project else nn.Identity()
        self.weighting, self.negatives, self.sample = weighting, negatives, sample
        self.weights = own_weight, neighbour_weight, topology_weight
        self.own_scorer = bilinear(encoder.in_width, encoder.width)
        self.neighbour_scorer = bilinear(encoder.width, encoder.width)
        self.biases = nn.Parameter(torch.zeros(2))
        self.message, self.activation = (
            Linear(encoder.in_width, encoder.width, bias=False),
            PReLU(),
        )

    def hops_needed(self, encoder_hops: int) -> int:
        return encoder_hops + (self.weighting == "adaptive")

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        embed = encoder.inner if self.weighting == "mean" else encoder.nodes
        terms = self.terms(embed(batch.graph, batch.inputs), batch)
        return torch.stack(
            [weight * term for weight, term in zip(self.weights, terms, strict=True)]
        ).sum()

    def terms(self, h: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        around = self.activation(self.average(batch.graph, h, self.message(batch.inputs)))
        own = self.information(batch, h, self.own_scorer(batch.inputs), self.biases[0])
        near = self.information(batch, self.neighbour_scorer(around), h, self.biases[1])
        pairs, half = (
            batch.graph.whole.num_nodes**2,
            batch.graph.whole.num_edges + batch.graph.whole.num_nodes / 2,
        )
        ones, zeros = reconstruction(
            self.project(h), *sample_pairs(batch, self.sample), batch.graph.whole
        )
        return own, near, pairs * (ones / half + zeros / (pairs - half))

    def average(self, graph: Graph, h: Tensor, messages: Tensor) -> Tensor:
        if self.weighting == "mean":
            return neighbours(graph, messages, "mean")
        adjacency = graph.adjacency
        logits = multiply_ends(h, torch.stack([adjacency.receivers, adjacency.senders])).sum(
            1, keepdim=True
        )
        return aggregate_sum(
            adjacency, messages, edge_softmax(adjacency, F.logsigmoid(logits))[:, 0]
        )

    def information(self, batch: Batch, anchor: Tensor, partner: Tensor, bias: Tensor) -> Tensor:
        anchor, others = batch.scored(anchor), batch.some_nodes(self.negatives)
        positive = ((anchor * batch.scored(partner)).sum(1) + bias).sigmoid()
        negative = (anchor @ partner[others].T + bias).sigmoid()
        is_other = batch.nodes[:, None] != others
        apart = (F.softplus(negative) * is_other).sum() / is_other.sum().clamp(min=1)
        return F.softplus(-positive).mean() + apart
