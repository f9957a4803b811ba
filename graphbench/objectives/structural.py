"""Structural pre-training (Hu, Fan, Chen, Chang and Sun, 2019), in the form behind EGI's tables.

Each task reads its own softmax mixture of all the layers, the input included. One recovers removed
edges with a small neural tensor network; the others rank pairs of nodes by a centrality, each with
an MLP. The loss is the sum of their cross-entropies. There is no cluster task.

Departures: pairs are sampled; tied pairs are dropped; the centralities, which that code does not
give, are four that scale; and a layer of another width is projected before the mixing.
"""

import math

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.encoders.linear import Linear
from graphbench.graph import Graph, Rows
from graphbench.graph.centrality import clustering, core_number, pagerank
from graphbench.objectives.augmentations import remove_edges
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch
from graphbench.ranges import Count, Fraction
from graphbench.training.losses import contrast

CENTRALITIES = (lambda graph: graph.degree, clustering, pagerank, core_number)
SLICES = 4


class Mixture(nn.Module):
    def __init__(self, count: int) -> None:
        super().__init__()
        self.scale, self.logits = nn.Parameter(torch.ones(())), nn.Parameter(torch.rand(count))

    def forward(self, layers: Tensor) -> Tensor:
        return torch.tensordot(self.scale * self.logits.softmax(0), layers, dims=1)


def ranking_loss(scores: Tensor, truth: Tensor) -> Tensor:
    """Each pair, [2, n], counts in both orders, so the two classes are always balanced."""
    order = (truth[0] - truth[1]).sign()
    losses = F.softplus(-order * (scores[0] - scores[1])) * order.abs()
    return 2 * losses.sum() / order.abs().sum().clamp(min=1)


class Structural(Objective):
    uses_edges = True

    def __init__(self, encoder: Encoder, *, rate: Fraction, pairs: Count) -> None:
        super().__init__()
        self.rate, self.pairs, width = rate, pairs, encoder.layer_widths[-1]
        self.input = Linear(encoder.in_width, width, bias=False)
        self.resize = nn.ModuleList(
            nn.Identity() if each == width else nn.Linear(each, width)
            for each in encoder.layer_widths
        )
        self.mixtures = nn.ModuleList(
            Mixture(1 + len(self.resize)) for _ in range(1 + len(CENTRALITIES))
        )
        self.tensor = nn.Linear(width, SLICES * width, bias=False)
        self.ends, self.link = nn.Linear(2 * width, SLICES), nn.Linear(SLICES, 1)
        half = max(width // 2, 1)
        self.rankers = nn.ModuleList(
            nn.Sequential(nn.Linear(width, half), nn.ReLU(), nn.Linear(half, 1))
            for _ in CENTRALITIES
        )

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        return self.link_loss(encoder, batch) + self.ranking_losses(encoder, batch).sum()

    def link_loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        graph, edges = batch.graph, batch.edges(int(self.pairs / self.rate))
        count = math.ceil(self.rate * edges.shape[1])
        if not count:
            return self.link.bias.sum() * 0
        removed = edges[:, torch.randperm(edges.shape[1], device=graph.device)[:count]]
        # The scorer is not symmetric, and must not learn that the lower number comes first.
        removed[:, ::2] = removed[:, ::2].flip(0)
        thinned = remove_edges(graph, removed)
        ends = torch.cat([removed, self.random_pairs(batch, count)], dim=1)
        u, v = self.mixtures[0](self.layers(encoder, thinned, batch.inputs, ends))
        slices = (self.tensor(u).unflatten(1, (SLICES, -1)) * v[:, None]).sum(2)
        logits = self.link((slices + self.ends(torch.cat([u, v], dim=1))).tanh())
        return contrast(*logits.chunk(2)) / 2

    def ranking_losses(self, encoder: Encoder, batch: Batch) -> Tensor:
        nodes = batch.some_nodes(self.pairs)
        layers = self.layers(encoder, batch.graph, batch.inputs, nodes)
        pairs = torch.randint(len(nodes), (2, self.pairs), device=nodes.device)
        truths = batch.graph.of_whole("centralities", _centralities)[nodes].T
        tasks = zip(list(self.mixtures)[1:], self.rankers, truths, strict=True)
        return torch.stack(
            [ranking_loss(rank(mix(layers))[pairs, 0], truth[pairs]) for mix, rank, truth in tasks]
        )

    def layers(self, encoder: Encoder, graph: Graph, x: Rows, nodes: Tensor) -> Tensor:
        outputs = zip(self.resize, encoder.layers(graph, x), strict=True)
        rows = [self.input(x), *(resize(h) for resize, h in outputs)]
        return torch.stack([h.index_select(0, nodes.flatten()) for h in rows]).unflatten(
            1, nodes.shape
        )

    def random_pairs(self, batch: Batch, count: int) -> Tensor:
        return batch.nodes[torch.randint(len(batch.nodes), (2, count), device=batch.nodes.device)]


def _centralities(graph: Graph) -> Tensor:
    # Single precision, so that values which differ only by rounding are ties.
    return torch.stack([centrality(graph).float() for centrality in CENTRALITIES], dim=1)
