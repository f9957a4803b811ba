"""Items padded to one size, with what the losses compare them to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from graphbench.similarity.ddgk.items import Item
from graphbench.similarity.wl import scramble

PADDING = 1.25  # the most that the largest item of a bucket exceeds the smallest by


@dataclass(frozen=True)
class Padded:
    adjacency: Tensor  # [items, size, size]
    real: Tensor  # [items, size]: 1 for a node, 0 for padding
    node_labels: Tensor  # [items, size, categories]
    edge_labels: Tensor  # [items, size, tags]: how many edges of each tag a node has
    onward_labels: Tensor  # the same for its neighbours' edges that do not touch it

    @classmethod
    def of(cls, items: Sequence[Item], tags: int, device: torch.device) -> "Padded":
        count, size = len(items), max(map(len, items))
        adjacency = torch.zeros(count, size, size)
        labels = torch.zeros(count, size, items[0].labels.shape[1])
        edge_labels = torch.zeros(count, size, tags)
        for index, item in enumerate(items):
            adjacency[index, item.edges[0], item.edges[1]] = 1
            labels[index, : len(item)] = item.labels
            if tags and item.edge_tags is not None:
                edge_labels[index].index_add_(
                    0, item.edges[0], F.one_hot(item.edge_tags, tags).float()
                )
        real = (torch.arange(size) < torch.tensor([len(item) for item in items])[:, None]).float()
        parts = adjacency, real, labels, edge_labels, adjacency @ edge_labels - edge_labels
        return cls(*(part.to(device) for part in parts))

    @property
    def sizes(self) -> Tensor:
        return self.real.sum(1)

    @property
    def real_pairs(self) -> Tensor:
        return self.real[:, :, None] * self.real[:, None]


def noise(seed: int, purpose: int, rows: int, columns: int) -> Tensor:
    """Uniform on [-1, 1]. An entry depends on its position alone, so padding moves none."""
    start = scramble(scramble(np.array([seed])) + np.uint64(purpose))
    bits = scramble(
        scramble(start + np.arange(rows, dtype=np.uint64))[:, None]
        + np.arange(columns, dtype=np.uint64)
    )
    return torch.from_numpy(bits / 2.0**63 - 1).float()


def buckets(items: Sequence[Item]) -> Iterator[list[int]]:
    """The items' indices, grouped by similar size."""
    grouped = defaultdict(list)
    for index in sorted(range(len(items)), key=lambda index: len(items[index])):
        grouped[int(np.log(max(len(items[index]), 8)) / np.log(PADDING))].append(index)
    return iter(grouped.values())


def pieces(indices: list[int], most: float) -> list[list[int]]:
    """Equal parts of at most about `most`, and at least one."""
    count = -(-len(indices) // max(int(most), 1))
    return [part.tolist() for part in np.array_split(indices, count)]
