"""DDGK: Deep Divergence Graph Kernels (Al-Rfou, Zelle and Perozzi, WWW 2019).

With encoder=divergence it is the paper's method: pre-training fits an edge-predicting encoder to
each anchor, and an item's embedding is how badly each one explains it (see similarity/ddgk).

With a GNN it is our extension: the GNN learns to predict those divergences, standardised, on a
bounded sample of items, under squared error.

Departures from the released code, which experiment=ddgk-mutag follows. The label losses are on,
with the inputs as labels, and are divided by the number of node pairs as the edge loss is. An
anchor's encoder weighs edges and non-edges equally, and an alignment takes 100 steps, not 600.
Anchors have a size limit, and nodes are put in a canonical order first.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.encoders.divergence import Anchors, Divergence
from graphbench.graph import Graph, Rows
from graphbench.graph.propagation import pool
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch
from graphbench.ranges import Count, NonNegative, Positive, TwoOrMore
from graphbench.similarity.ddgk.alignment import LabelScale
from graphbench.similarity.ddgk.divergence import Divergences, Score


class DDGK(Objective):
    completes = (Divergence,)

    def __init__(
        self,
        encoder: Encoder,
        *,
        anchors: Count,
        anchor_nodes: Count,
        encoder_steps: Count,
        balanced: bool,
        steps: Count,
        step_size: Positive,
        node_weight: NonNegative,
        edge_weight: NonNegative,
        score: Score,
        subtract_self: bool,
        symmetric: bool,
        ego_hops: Count,
        ego_nodes: TwoOrMore,
        ego_steps: Count,
        sample: Count,
        megabytes: Positive,
        label_scale: LabelScale = "pairs",
    ) -> None:
        super().__init__()
        recipe = Divergences(
            encoder_steps=encoder_steps,
            balanced=balanced,
            steps=steps,
            lr=step_size,
            node_weight=node_weight,
            edge_weight=edge_weight,
            label_scale=label_scale,
            score=score,
            subtract_self=subtract_self,
            symmetric=symmetric,
            megabytes=megabytes,
        )
        self.anchors = Anchors(recipe, anchors, anchor_nodes, ego_hops, ego_nodes, ego_steps)
        self.fixed_sample = sample
        if encoder.trainable:
            self.head = nn.Linear(encoder.width, anchors)

    def fit(self, graph: Graph, x: Rows) -> None:
        self.anchors.fit(graph, x)

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        graph, anchors = batch.graph, self.anchors
        whole = (
            bool(anchors.members) and graph.num_members > 1 and graph.sizes.max() <= anchors.largest
        )

        def divergences() -> Tensor:
            if whole:
                found = anchors.of_graphs(graph, batch.inputs, anchors.ego_steps)
            else:
                found = anchors.of_nodes(graph, batch.inputs, batch.nodes)
            deviation, mean = torch.std_mean(found, dim=0, correction=0)
            return (found - mean) / deviation.clamp(min=1e-6)

        truth = graph.cached(("divergences", anchors.fingerprint, batch.digest), divergences)
        guess = self.head(encoder.nodes(graph, batch.inputs))
        return F.mse_loss(pool(graph, guess, "mean") if whole else batch.scored(guess), truth)

    def deploy(self, encoder: Encoder) -> Encoder:
        return encoder.with_anchors(self.anchors) if isinstance(encoder, Divergence) else encoder

    def notes(self, encoder: Encoder) -> list[str]:
        extension = "A GNN learns DDGK's divergences here. The paper's form: encoder=divergence."
        return [extension] if encoder.trainable else []
