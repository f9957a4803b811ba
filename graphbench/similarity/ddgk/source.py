"""A source's encoder: a small network that has learned that graph's edges by heart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.similarity.ddgk.batch import Padded, buckets, noise, pieces
from graphbench.similarity.ddgk.items import Item
from graphbench.training.loop import Group, Schedule, train
from graphbench.training.parallel import parallel_map

EMBEDDING, HIDDEN, LAYERS = 4, 16, 4
BLOCK_VALUES = 2**20


@dataclass(frozen=True)
class Source:
    item: Item
    weights: list[Tensor]  # the embedding, then a matrix and a bias for each layer and the output


def predict(weights: Sequence[Tensor], rows: Tensor | None = None) -> Tensor:
    """Edge logits, [sources, rows, nodes], for mixtures of nodes; by default for each node."""
    embedding, *layers = weights
    h = embedding if rows is None else rows @ embedding
    for matrix, bias in zip(layers[::2], layers[1::2], strict=True):
        # This is tanh, which torch computes several times more slowly than a sigmoid.
        h = torch.baddbmm(bias, h, matrix, beta=2, alpha=2).sigmoid_().mul(2).sub_(1)
    return h


def stacked(sources: Sequence[Source], device: torch.device) -> list[Tensor]:
    """Padded with zeros, so that a padded node's logits are zero."""

    def pad(parts: Sequence[Tensor]) -> Tensor:
        rows, columns = (max(part.shape[axis] for part in parts) for axis in (0, 1))
        return torch.stack([F.pad(p, (0, columns - p.shape[1], 0, rows - len(p))) for p in parts])

    return [pad(parts).to(device) for parts in zip(*(s.weights for s in sources), strict=True)]


def edge_losses(weights: Sequence[Tensor], graphs: Padded, balanced: bool) -> Tensor:
    """Under the plain mean of the released code, the bounded output of a sparse graph's encoder
    can saturate at "no edge" before it has learned any. `balanced` weighs the two kinds equally.
    """
    kinds = (
        (graphs.adjacency, graphs.real_pairs - graphs.adjacency)
        if balanced
        else (graphs.real_pairs,)
    )
    shares = sum(each / each.sum((1, 2), keepdim=True).clamp(min=1) for each in kinds) / len(kinds)
    losses = F.binary_cross_entropy_with_logits(
        predict(weights), graphs.adjacency, reduction="none"
    )
    return (losses * shares).sum((1, 2))


def _untrained(item: Item, seed: int) -> Source:
    def glorot(purpose: int, rows: int, columns: int) -> Tensor:
        return noise(seed, purpose, rows, columns) * (6 / (rows + columns)) ** 0.5

    widths = [EMBEDDING, *[HIDDEN] * LAYERS, len(item)]
    weights = [glorot(10, len(item), EMBEDDING)]
    for layer in range(LAYERS + 1):
        weights += [
            glorot(11 + layer, *widths[layer : layer + 2]),
            torch.zeros(1, widths[layer + 1]),
        ]
    return Source(item, weights)


def fit_sources(
    items: Sequence[Item], schedule: Schedule, balanced: bool, seed: int, device: torch.device
) -> list[Source]:
    def fit(indices: list[int]) -> list[list[np.ndarray]]:
        fresh = [_untrained(items[index], seed) for index in indices]
        graphs, weights = (
            Padded.of([s.item for s in fresh], 0, device),
            nn.ParameterList(stacked(fresh, device)),
        )

        def losses(step: int) -> Iterator[Tensor]:
            yield edge_losses(list(weights), graphs, balanced).sum()

        with torch.enable_grad():
            train([Group(weights)], losses, schedule, name="pretrain")
        return [
            [
                new[k, : len(old), : old.shape[1]].numpy(force=True).copy()
                for new, old in zip(weights, s.weights, strict=True)
            ]
            for k, s in enumerate(fresh)
        ]

    groups = [
        part for b in buckets(items) for part in pieces(b, BLOCK_VALUES / len(items[b[-1]]) ** 2)
    ]
    fitted = parallel_map(fit, groups, "source encoders")
    found = {
        i: w
        for group, some in zip(groups, fitted, strict=True)
        for i, w in zip(group, some, strict=True)
    }
    return [Source(item, list(map(torch.from_numpy, found[i]))) for i, item in enumerate(items)]
