"""MVC: multi-view contrast, or MVGRL (Hassani and Khasahmadi, ICML 2020).

One view is the encoder on the graph; the other is PReLU(S X W + b), where S is the personalised
PageRank matrix. DGI's loss, with one scorer, pairs each view's nodes with the other's summary.
The embedding is the sum of the two views.

Departures: S is never built, but applied by a few sparse products, so any size of graph works and
the whole graph replaces the code's windows of 2,000 nodes. As in the code, and unlike the paper,
there are no projection heads.
"""

from functools import partial

from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.encoders.activation import PReLU
from graphbench.encoders.base import multiply_ends
from graphbench.encoders.linear import Linear
from graphbench.graph import Graph, Rows
from graphbench.graph.propagation import diffuse
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch
from graphbench.objectives.dgi import DGI, SummaryScorer
from graphbench.ranges import Count, Fraction


class DiffusionView(nn.Module):
    def __init__(self, in_width: int, width: int, restart: float, order: int) -> None:
        super().__init__()
        self.linear, self.activation = Linear(in_width, width), PReLU()
        self.restart, self.order = restart, order

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        spread = partial(diffuse, graph, restart=self.restart, order=self.order)
        return self.activation(self.linear(x, spread))


class BothViews(Encoder):
    def __init__(self, local: Encoder, diffusion: DiffusionView) -> None:
        super().__init__(local.in_width, local.width)
        self.local, self.diffusion, self.pooling = local, diffusion, local.pooling
        self.hops, self.pairs_from_nodes = local.hops, local.pairs_from_nodes

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        return self.local.nodes(graph, x) + self.diffusion(graph, x)

    def pairs(self, graph: Graph, x: Rows, pairs: Tensor) -> Tensor:
        if self.pairs_from_nodes:
            return super().pairs(graph, x, pairs)
        return self.local.pairs(graph, x, pairs) + multiply_ends(self.diffusion(graph, x), pairs)


class MVC(Objective):
    chance_loss = DGI.chance_loss

    def __init__(self, encoder: Encoder, *, restart: Fraction, order: Count) -> None:
        super().__init__()
        self.diffusion = DiffusionView(encoder.in_width, encoder.width, restart, order)
        self.scorer = SummaryScorer(encoder.width)

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        both = batch.real_and_shuffled()
        local = [encoder.inner(batch.graph, x) for x in both]
        wide = [self.diffusion(batch.graph, x) for x in both]
        return (self.scorer(batch, local[0], *wide) + self.scorer(batch, wide[0], *local)) / 2

    def deploy(self, encoder: Encoder) -> Encoder:
        return BothViews(encoder, self.diffusion)
