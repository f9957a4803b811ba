"""Aligning targets with sources, every pair of a batch at once.

Attention P maps each target node to a mixture of source nodes. The source's frozen encoder F
predicts that mixture's neighbours, and reverse attention maps them back: Y = F(P) R + b should be
the target's adjacency. Labels should survive both trips.
"""

from collections.abc import Sequence
from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.similarity.ddgk.batch import Padded, noise
from graphbench.similarity.ddgk.items import Item
from graphbench.similarity.ddgk.source import Source, predict, stacked

# What the label losses, summed over the target's nodes, are divided by the number of.
LabelScale = Literal["pairs", "nodes"]
ABSENT = -30.0  # added to a logit that belongs to padding
SMALLEST = 1e-12


class Alignment(nn.Module):
    """Its tensors are [sources, targets, ...]. No pair's loss touches another's parameters."""

    def __init__(
        self,
        targets: Sequence[Item],
        sources: Sequence[Source],
        weights: tuple[float, float],
        label_scale: LabelScale,
        seed: int,
        device: torch.device,
    ) -> None:
        super().__init__()
        items = [*targets, *(source.item for source in sources)]
        tagged = [item.edge_tags for item in items if item.edge_tags is not None]
        tags = 1 + int(torch.cat([*tagged, torch.tensor([-1])]).max()) if weights[1] else 0
        self.targets = target = Padded.of(targets, tags, device)
        source = Padded.of([each.item for each in sources], tags, device)
        self.encoders = stacked(sources, device)

        m, n = target.real.shape[1], source.real.shape[1]
        scale = (6 / (source.sizes[:, None] + target.sizes)).sqrt()[:, :, None, None]
        self.attention = nn.Parameter(scale * noise(seed, 0, m, n).to(device))
        self.reverse = nn.Parameter(scale * noise(seed, 1, n, m).to(device))
        self.bias = nn.Parameter(torch.zeros_like(self.reverse[:, :, :1]))
        self.no_source_node = ABSENT * (1 - source.real)[:, None, None]
        self.no_target_pair = ABSENT * (1 - target.real_pairs)

        divisor = target.sizes[:, None, None] ** (2 if label_scale == "pairs" else 1)

        def joined(nodes: Tensor, edges: Tensor, weighted: bool = False) -> Tensor:
            """Node and edge labels side by side, so that one product serves both losses."""
            parts = zip((nodes, edges), weights, strict=True)
            kept = [
                F.normalize(part, p=1, dim=2) * (w if weighted else 1) for part, w in parts if w
            ]
            both = torch.cat([nodes[:, :, :0], *kept], dim=2)
            return both / divisor if weighted else both

        own = joined(target.node_labels, target.edge_labels, weighted=True)
        around = joined(target.adjacency @ target.node_labels, target.onward_labels, weighted=True)
        used = (own + around).sum((0, 1)) > 0  # a label that no target has adds nothing
        self.own, self.around = own[..., used], around[..., used]
        self.source_labels = joined(source.node_labels, source.edge_labels)[..., used]
        labels = joined(target.node_labels, target.edge_labels)[..., used]
        self.target_labels = torch.cat([labels, target.real[:, :, None]], dim=2)

    def mixtures(self) -> Tensor:
        """P: [sources, targets, target nodes, source nodes]"""
        return (self.attention + self.no_source_node).softmax(3)

    def logits(self, mixtures: Tensor) -> Tensor:
        predicted = predict(self.encoders, mixtures.flatten(1, 2)).view_as(mixtures)
        return predicted @ self.reverse + self.bias + self.no_target_pair

    def label_losses(self, mixtures: Tensor, chances: Tensor) -> Tensor:
        if not self.own.shape[2]:
            return mixtures.new_zeros(mixtures.shape[:2])
        forward = (mixtures.flatten(1, 2) @ self.source_labels).unflatten(1, mixtures.shape[1:3])
        totals = chances @ self.target_labels  # whose last column sums each row
        back = totals[..., :-1] / totals[..., -1:]
        both = (
            self.own * forward.clamp(min=SMALLEST).log()
            + self.around * back.clamp(min=SMALLEST).log()
        )
        return -both.sum((2, 3))

    def objective(self) -> Tensor:
        """Has the gradient of `losses().sum()`, without the cost of the cross-entropy's value."""
        mixtures = self.mixtures()
        logits = self.logits(mixtures)
        chances = logits.sigmoid()
        slope = (chances.detach() - self.targets.adjacency).div_(
            self.targets.sizes[:, None, None] ** 2
        )
        return logits.flatten() @ slope.flatten() + self.label_losses(mixtures, chances).sum()

    def structure_losses(self) -> Tensor:
        """[sources, targets]: the mean cross-entropy over all pairs of the target's nodes."""
        logits = self.logits(self.mixtures())
        return (F.softplus(logits) - logits * self.targets.adjacency).sum(
            (2, 3)
        ) / self.targets.sizes**2

    def losses(self) -> Tensor:
        mixtures = self.mixtures()
        return self.structure_losses() + self.label_losses(
            mixtures, self.logits(mixtures).sigmoid()
        )

    def edge_surprise(self) -> Tensor:
        """[sources, targets]: the paper's divergence, the sum of -ln Pr over the true edges."""
        return (F.softplus(-self.logits(self.mixtures())) * self.targets.adjacency).sum((2, 3))
