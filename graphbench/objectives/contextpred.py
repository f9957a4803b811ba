"""ContextPred (Hu et al., "Strategies for pre-training GNNs", ICLR 2020).

A centre's context is the graph induced by the nodes more than `inner` and at most `outer` hops
away. A second GNN embeds it alone, and c is the mean over its anchors, the nodes within
`anchor_radius` hops. The loss is mean softplus(-z . c) + `negatives` * mean softplus(z . c'),
where c' is a context further on in the batch.

Departures: the radii suit a two-layer encoder; and since the ring is most of a small-world graph,
it is grown along `fanout` sampled edges a node, with distances measured along those edges.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.encoders.gin import GINLayer
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph
from graphbench.graph.ego import Balls, balls
from graphbench.graph.propagation import pool
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch
from graphbench.ranges import Count, CountOrZero


class ContextPred(Objective):
    def __init__(
        self,
        encoder: Encoder,
        *,
        inner: CountOrZero,
        anchor_radius: Count,
        outer: Count,
        fanout: Count,
        negatives: Count,
        width: Count,
    ) -> None:
        super().__init__()
        if not inner < anchor_radius <= outer:
            raise GraphbenchError(
                "contextpred needs pretrain.inner < pretrain.anchor_radius <= pretrain.outer."
            )
        self.inner, self.anchor_radius, self.outer = inner, anchor_radius, outer
        self.fanout, self.negatives = fanout, negatives
        self.layers = nn.ModuleList(
            GINLayer(
                width if depth else encoder.in_width,
                width,
                epsilon=0,
                learn_epsilon=False,
                aggregation="sum",
                mlp_layers=1,
                double_norm=False,
                norm="none",
            )
            for depth in range(outer - inner)
        )
        self.out = nn.Linear(width, encoder.width)

    def context(self, graph: Graph, centres: Tensor) -> Balls:
        near = balls(graph, centres, self.outer, self.fanout)
        return near.where(near.depth > self.inner)

    def hops_needed(self, encoder_hops: int) -> int:
        return max(encoder_hops, self.outer)

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        ring = self.context(batch.graph, batch.nodes)
        contexts, (first, *rest) = ring.induced(self.fanout), self.layers
        h = first(contexts, batch.inputs[ring.node]).relu()
        for layer in rest:
            h = layer(contexts, h).relu()
        is_anchor = (ring.depth <= self.anchor_radius)[:, None].float()
        anchors = pool(contexts, is_anchor, "sum")
        kept = anchors[:, 0] > 0
        c = self.out(pool(contexts, is_anchor * h, "sum")[kept] / anchors[kept])
        z = encoder.inner(batch.graph, batch.inputs)[batch.nodes[kept]]
        if len(z) < 2:  # a lone context would be its own negative
            return z.sum() * 0
        # Neighbours in the batch may be neighbours in the graph, so the order is shuffled.
        order = torch.randperm(len(z), device=z.device)
        z, c = z[order], c[order]
        shifts = (1 + j % (len(z) - 1) for j in range(self.negatives))
        apart = torch.stack([F.softplus((z * c.roll(-shift, 0)).sum(1)).mean() for shift in shifts])
        return F.softplus(-(z * c).sum(1)).mean() + apart.sum()
