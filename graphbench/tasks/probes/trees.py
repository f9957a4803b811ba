"""Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006)."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor

from graphbench.randomness import draw_seed
from graphbench.ranges import Count
from graphbench.tasks.heads import Head
from graphbench.tasks.probes.logistic import Logistic
from graphbench.tasks.probes.scikit import StandardisingProbe

TREE_ROWS = 20_000  # the most that one tree is grown on
BLOCK_PATHS = 2**16  # rows times trees followed at once; few enough to stay in the cache


@dataclass(frozen=True)
class Forest(Head):
    """The trees' nodes in one table, since scikit-learn's own can only be saved by pickling."""

    roots: np.ndarray
    children: np.ndarray  # [nodes, 2]; -1 in a leaf
    column: np.ndarray
    threshold: np.ndarray
    values: np.ndarray  # [nodes, outputs]

    @classmethod
    def of(cls, model: Any) -> Self:
        trees = [each.tree_ for each in model.estimators_]
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
        children = [np.stack([tree.children_left, tree.children_right], axis=1) for tree in trees]
        shifted = [np.where(c < 0, -1, c + root) for c, root in zip(children, roots, strict=True)]
        return cls(
            roots,
            np.concatenate(shifted).astype(np.int32),
            np.concatenate([tree.feature for tree in trees]).astype(np.int32),
            np.concatenate([tree.threshold for tree in trees]),
            np.concatenate([tree.value.reshape(tree.node_count, -1) for tree in trees]),
        )

    def __call__(self, z: Tensor) -> Tensor:
        blocks = z.cpu().float().split(max(BLOCK_PATHS // len(self.roots), 1))
        return torch.from_numpy(np.concatenate([self._mean(block.numpy()) for block in blocks]))

    def _mean(self, rows: np.ndarray) -> np.ndarray:
        cells, children = rows.ravel(), self.children.ravel()
        node = self.roots.repeat(len(rows))
        start = np.tile(np.arange(len(rows)) * rows.shape[1], len(self.roots))
        moving = np.flatnonzero(children[2 * node] >= 0)
        while len(moving):
            here = node[moving]
            right = cells[start[moving] + self.column[here]] > self.threshold[here]
            node[moving] = here = children[2 * here + right]
            moving = moving[children[2 * here] >= 0]
        return self.values[node].reshape(len(self.roots), len(rows), -1).sum(0) / len(self.roots)


@dataclass(frozen=True, kw_only=True)
class Trees(StandardisingProbe):
    trees: Count
    leaf_size: Count

    def classifier(self, rows: Any, labels: np.ndarray) -> Head:
        from sklearn.ensemble import ExtraTreesClassifier

        bounded = {"bootstrap": True, "max_samples": TREE_ROWS} if len(rows) > TREE_ROWS else {}
        model = ExtraTreesClassifier(
            self.trees, min_samples_leaf=self.leaf_size, random_state=draw_seed(), **bounded
        )
        return Forest.of(model.fit(rows, labels))


@dataclass(frozen=True)
class MeanProbability(Head):
    logistic: Head  # which gives their logarithms
    forest: Head

    def __call__(self, z: Tensor) -> Tensor:
        return (self.logistic(z).exp() + self.forest(z)) / 2


@dataclass(frozen=True, kw_only=True)
class Ensemble(Logistic, Trees):
    def classifier(self, rows: Any, labels: np.ndarray) -> Head:
        return MeanProbability(*(part.classifier(self, rows, labels) for part in (Logistic, Trees)))
