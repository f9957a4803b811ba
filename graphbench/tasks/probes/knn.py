"""The nearest neighbours in embedding space."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from sklearn.neighbors import NearestNeighbors
from torch import Tensor

from graphbench.ranges import Count
from graphbench.tasks.heads import Head
from graphbench.tasks.probes.scikit import PerLabel, StandardisingProbe

TIED_POINTS = 32  # how many points beyond the k-th may share its place


@dataclass(frozen=True)
class Votes(Head):
    """The votes of the k nearest rows. Rows that tie for the last places share them."""

    points: np.ndarray  # the distinct training rows
    votes: np.ndarray  # [points, classes]
    k: int

    def __call__(self, z: Tensor) -> Tensor:
        search = NearestNeighbors(n_neighbors=min(self.k + TIED_POINTS, len(self.points)))
        distance, nearest = search.fit(self.points).kneighbors(z.cpu().double().numpy())
        counts, distance = self.votes.sum(1)[nearest], distance.round(6)
        kth = (counts.cumsum(1) < self.k).sum(1, keepdims=True)
        edge = np.take_along_axis(distance, kth, 1)
        closer, tied = distance < edge, distance == edge
        places = self.k - (counts * closer).sum(1, keepdims=True)
        weights = closer + tied * (places / (counts * tied).sum(1, keepdims=True))
        return torch.from_numpy((weights[..., None] * self.votes[nearest]).sum(1).round(9))


@dataclass(frozen=True, kw_only=True)
class Neighbours(StandardisingProbe):
    gives_logits = False

    k: Count

    def classifier(self, rows: Any, labels: np.ndarray) -> Head:
        points, which = np.unique(rows, axis=0, return_inverse=True)
        votes = np.zeros((len(points), labels.max() + 1))
        np.add.at(votes, (which, labels), 1)
        # With a few shots, more voters than a class has rows would always tie.
        return Votes(points, votes, int(min(self.k, len(rows) // votes.shape[1])))

    def regressor(self, rows: Any, numbers: np.ndarray) -> Head:
        """A row gives y of its vote to a second class, whose share is then the neighbours' mean."""
        points, which = np.unique(rows, axis=0, return_inverse=True)
        # On a grid where they add up exactly, so that each row still counts as one voter.
        numbers = (numbers * 2**20).round() / 2**20
        votes = np.stack([np.bincount(which, part) for part in (1 - numbers, numbers)], axis=1)
        return PerLabel([Votes(points, votes, min(self.k, -(-len(rows) // 2)))], logits=False)
