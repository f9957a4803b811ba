"""Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor

from graphbench.randomness import draw_seed
from graphbench.ranges import Count
from graphbench.tasks.heads import Head
from graphbench.tasks.probes.logistic import Logistic
from graphbench.tasks.probes.scikit import StandardisingProbe, per_label

TREE_ROWS = 20_000  # the most that one tree is grown on
MOST_TRIED = 32  # columns at each split of a tree of numbers
BLOCK_PATHS = 2**16  # rows times trees followed at once; few enough to stay in the cache


@dataclass(frozen=True)
class Forest(Head):
    """The trees' nodes in one table, since scikit-learn's own can only be saved by pickling."""

    roots: np.ndarray
    children: np.ndarray  # [nodes, 2]; -1 in a leaf
    column: np.ndarray
    threshold: np.ndarray
    values: np.ndarray  # [nodes, outputs]
    value_of: np.ndarray | None = None  # each node's row of the values, where nodes share rows

    @classmethod
    def of(cls, model: Any, values: Sequence[np.ndarray] = ()) -> Self:
        """`values` replace those of each tree."""
        trees = [each.tree_ for each in model.estimators_]
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
        children = [np.stack([tree.children_left, tree.children_right], axis=1) for tree in trees]
        shifted = [np.where(c < 0, -1, c + root) for c, root in zip(children, roots, strict=True)]
        return cls(
            roots,
            np.concatenate(shifted).astype(np.int32),
            np.concatenate([tree.feature for tree in trees]).astype(np.int32),
            np.concatenate([tree.threshold for tree in trees]),
            np.concatenate(values or [tree.value.reshape(tree.node_count, -1) for tree in trees]),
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
        node = node if self.value_of is None else self.value_of[node]
        return self.values[node].reshape(len(self.roots), len(rows), -1).sum(0) / len(self.roots)


@dataclass(frozen=True, kw_only=True)
class Trees(StandardisingProbe):
    trees: Count
    leaf_size: Count

    def classifier(self, rows: Any, labels: np.ndarray) -> Head:
        from sklearn.ensemble import ExtraTreesClassifier

        return Forest.of(self._grown(ExtraTreesClassifier, rows, labels, "sqrt"))

    def regressor(self, rows: Any, numbers: np.ndarray) -> Head:
        from sklearn.ensemble import ExtraTreesRegressor

        tried = min(1 / 3, MOST_TRIED / rows.shape[1])
        return Forest.of(self._grown(ExtraTreesRegressor, rows, numbers, tried))

    def multi_label(self, rows: Any, labels: np.ndarray) -> Head:
        """One forest for all the labels. On 0 and 1, the squared error is Gini's impurity."""
        from sklearn.ensemble import ExtraTreesRegressor

        known = ~np.isnan(labels)
        usual = np.nansum(labels, 0) / known.sum(0).clip(1)
        filled = np.where(known, labels, usual)
        targets = filled if filled.shape[1] > 1 else filled[:, 0]
        model = self._grown(ExtraTreesRegressor, rows, targets, "sqrt")
        shares = [_known_shares(tree, rows, labels, usual) for tree in model.estimators_]
        forest = Forest.of(model, shares)
        # Most leaves repeat a training row's labels, so the distinct rows take far less room.
        keys = forest.values.view(f"V{forest.values.strides[0]}")[:, 0]
        _, firsts, value_of = np.unique(keys, return_index=True, return_inverse=True)
        return replace(forest, values=forest.values[firsts], value_of=value_of.astype(np.int32))

    def _grown(self, forest: Any, rows: Any, labels: np.ndarray, tried: str | float) -> Any:
        bounded = {"bootstrap": True, "max_samples": TREE_ROWS} if len(rows) > TREE_ROWS else {}
        return forest(
            self.trees,
            min_samples_leaf=self.leaf_size,
            max_features=tried,
            random_state=draw_seed(),
            **bounded,
        ).fit(rows, labels)


def _known_shares(model: Any, rows: Any, labels: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """[nodes, labels], and 0 outside the leaves. A node with only gaps takes its parent's share."""
    tree, known = model.tree_, ~np.isnan(labels)
    left, right = tree.children_left, tree.children_right
    shares = tree.value[:, :, 0]
    if not known.all():
        paths = model.decision_path(rows).T
        counts = paths @ known.astype(float)
        shares = paths @ np.nan_to_num(labels) / counts.clip(1)
        shares[0], level = usual, np.array([0])
        while len(parents := level[left[level] >= 0]):
            level = np.concatenate([left[parents], right[parents]])
            shares[level] = np.where(counts[level], shares[level], shares[np.tile(parents, 2)])
    return np.ascontiguousarray(np.where(left[:, None] < 0, shares, 0), np.float32)


@dataclass(frozen=True)
class MeanProbability(Head):
    logistic: Head  # which gives their logarithms
    forest: Head

    def __call__(self, z: Tensor) -> Tensor:
        return (self.logistic(z).exp() + self.forest(z)) / 2


@dataclass(frozen=True)
class Mean(Head):
    heads: list[Head]

    def __call__(self, z: Tensor) -> Tensor:
        return torch.stack([head(z).double() for head in self.heads]).mean(0)


@dataclass(frozen=True, kw_only=True)
class Ensemble(Logistic, Trees):
    def classifier(self, rows: Any, labels: np.ndarray) -> Head:
        return MeanProbability(*(part.classifier(self, rows, labels) for part in (Logistic, Trees)))

    def regressor(self, rows: Any, numbers: np.ndarray) -> Head:
        return Mean([part.regressor(self, rows, numbers) for part in (Logistic, Trees)])

    def multi_label(self, rows: Any, labels: np.ndarray) -> Head:
        linear = per_label(partial(Logistic.classifier, self), rows, labels, logits=True)
        return Mean([linear, Trees.multi_label(self, rows, labels)])
