"""The source's head: a ridge regression on each view, with its scores smoothed over the edges.

Held-out labels of the graph that it learns on say how much each view and smoothing counts.
Self-training holds the classes' shares fixed, without which the large classes swallow the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Self

import numpy as np
import torch
from scipy.special import softmax
from torch import Tensor

from graphbench.data import Labels
from graphbench.tasks.heads import Head
from graphbench.transfer.carrying.views import STEPS, Views, ridge

PENALTY, FOLDS = 3.0, 4
MOST_EXAMPLES = 50_000
FEWEST_A_CLASS = 5  # with fewer on average, held-out labels choose nothing
# With too few labels to choose: how many a class count as much as the source, and the rest.
WORTH_OF_SOURCE, UNCHOSEN_SLOPE, UNCHOSEN_TRUST = 20, 1.0, 0.5
SHARPNESS = 3.0  # of the pseudo-labels
SLOPES = np.geomspace(0.02, 8, 25)


@dataclass(frozen=True)
class Carrier(Head):
    """Its scores are probabilities, whose means over a graph's items are `shares`."""

    names: tuple[str, ...]
    is_word: np.ndarray
    weights: list[np.ndarray]  # each [columns, classes]; they read the views in turn
    mixing: np.ndarray  # [weights, STEPS]
    shares: np.ndarray
    slope: float  # from scores of unit size to logits
    trust: float  # the share of the held-out labels' variance that it explained

    def __call__(self, z: Tensor) -> Tensor:
        return torch.from_numpy(self.probabilities(Views.of(z, None, self.is_word)))

    def probabilities(self, views: Views) -> np.ndarray:
        return with_shares(self.slope * unit(self.scores(views)), self.shares)

    def scores(self, views: Views) -> np.ndarray:
        total = np.zeros((len(views), len(self.names)))
        for x, weights, mixing in zip(cycle(views.matrices), self.weights, self.mixing):
            used = np.trim_zeros(mixing, "b")
            for share, scores in zip(used, views.smoothed(x @ weights), strict=False):
                total += share * scores
        return total

    def for_classes(self, names: Sequence[str]) -> Self:
        """Matched by name. A class that it has not learned is never predicted."""
        matched = np.equal.outer(np.array(self.names, object), np.array(names, object))
        shares = self.shares @ matched
        weights = [each @ matched.astype(np.float32) for each in self.weights]
        return replace(self, names=tuple(names), weights=weights, shares=shares / shares.sum())

    def self_trained(self, views: Views, rounds: int, known: Labels | None = None) -> Self:
        """Fitted again to its own predictions, as far as it has earned trust."""
        adapted = self
        for _ in range(rounds):
            scores = adapted.scores(views)
            # Smoothing leaves well-linked nodes with larger scores, which are no surer for that.
            scores /= np.linalg.norm(scores, axis=1, keepdims=True) + 1e-12
            guessed = with_shares(SHARPNESS * unit(scores), self.shares).astype(np.float32)
            if known is not None:
                guessed[known.labelled] = _one_hot(known)[known.labelled]
            weights = []
            for x, old in zip(cycle(views.matrices), self.weights):
                new = ridge(x, guessed, PENALTY, steps=10)
                scale = _size(x @ old) / _size(x @ new)
                weights.append((1 - self.trust) * old + self.trust * scale * new)
            adapted = replace(self, weights=weights)
        return adapted

    def with_labels(self, views: Views, known: Labels, rounds: int, seed: int) -> Self:
        """Joined with a model of the target's own labels, which has the same classes."""
        own, held_out = learn(views, self.is_word, known, seed)
        carried, count = self.scores(views), len(known.labelled)
        by_count = count / (count + WORTH_OF_SOURCE * len(self.names))
        weight, slope = by_count, self.slope
        if held_out is not None:
            # The mean over all weights, by their likelihood, is steadier than the best one.
            grid, truth = np.linspace(0, 1, 11), known.values.numpy()[held_out.items]
            theirs, ours = unit(carried)[held_out.items], unit(held_out.scores)
            fits = [_calibrate(unit((1 - w) * theirs + w * ours), truth) for w in grid]
            slopes, likelihoods = np.transpose(fits)
            weight, slope = (float(softmax(likelihoods) @ each) for each in (grid, slopes))
            own = own.self_trained(views, rounds, known)
        # A few labels are seldom a random sample, so they say little about the shares.
        lent = np.where(self.shares > 0, self.shares, (own.shares > 0) / len(self.names))
        shares = (1 - by_count) * lent / lent.sum() + by_count * own.shares
        mixing = (
            (1 - weight) / _size(carried) * self.mixing,
            weight / _size(own.scores(views)) * own.mixing,
        )
        # A class that the source lacks has only the target's labels to speak for it.
        alone = np.where(self.shares > 0, 1, 1 / max(weight, 1e-3)).astype(np.float32)
        weights = [*self.weights, *(each * alone for each in own.weights)]
        return replace(
            self, weights=weights, mixing=np.concatenate(mixing), shares=shares, slope=slope
        )


@dataclass(frozen=True)
class HeldOut:
    items: np.ndarray
    scores: np.ndarray  # each from a fit without its item's label


def learn(
    views: Views, is_word: np.ndarray, labels: Labels, seed: int
) -> tuple[Carrier, HeldOut | None]:
    from scipy.optimize import nnls

    random, classes = np.random.default_rng(seed), labels.values.numpy()
    items = random.permutation(labels.labelled.numpy())[:MOST_EXAMPLES]
    items = items[classes[items].argsort(kind="stable")]
    y = _one_hot(labels)
    weights = [ridge(x[items], y[items], PENALTY) for x in views.matrices]
    # Unless labels say otherwise, words are smoothed and other columns are not.
    mixing = np.zeros((len(weights), len(STEPS)))
    if is_word.any():
        mixing[0] = 1
    else:
        mixing[1, 0] = 1
    shares = y[items].mean(0, dtype=float)
    carrier = Carrier(
        labels.classes, is_word, weights, mixing, shares, UNCHOSEN_SLOPE, UNCHOSEN_TRUST
    )
    if len(items) < FEWEST_A_CLASS * np.count_nonzero(shares):
        return carrier, None

    # Every node is scored without its own label, as all of another graph's will be.
    folds = random.integers(FOLDS, size=len(views))
    folds[items] = np.arange(len(items)) % FOLDS
    candidates = []
    for x in views.matrices:
        scores = np.zeros_like(y)
        for fold in range(FOLDS):
            taught = items[folds[items] != fold]
            fitted = x @ ridge(x[taught], y[taught], PENALTY)
            scores[folds == fold] = (fitted - fitted.mean(0))[folds == fold]
        candidates += [each[items].ravel() for each in views.smoothed(scores)]
    stacked, wanted = np.array(candidates, float).T, (y[items] - shares).ravel()
    chosen, error = nnls(stacked, wanted, maxiter=1000)
    held_out = HeldOut(items, (stacked @ chosen).reshape(len(items), -1))
    slope, _ = _calibrate(unit(held_out.scores), classes[items])
    trust = 1 - error**2 / max(wanted @ wanted, 1e-12)
    mixing = chosen.reshape(mixing.shape)
    return replace(carrier, mixing=mixing, slope=slope, trust=float(trust)), held_out


def with_shares(logits: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """The softmax, with the bias for each class that makes its mean `shares` (Sinkhorn)."""
    odds, scale = softmax(logits.clip(-30, 30), axis=1), shares
    for _ in range(100):
        scale = shares / (odds.T @ (1 / (odds @ scale)) / len(odds))
    return odds * scale / (odds @ scale)[:, None]


def unit(scores: np.ndarray) -> np.ndarray:
    return (scores - scores.mean(0)) / _size(scores)


def _size(scores: np.ndarray) -> float:
    return float(np.sqrt(scores.var(0).mean())) + 1e-6


def _calibrate(scores: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """The likeliest slope, and its log-likelihood."""
    scores, truth = (each[:: len(truth) // 5000 + 1] for each in (scores, truth))
    shares, rows = np.bincount(truth, minlength=scores.shape[1]) / len(truth), np.arange(len(truth))
    found = [np.log(with_shares(s * scores, shares)[rows, truth]).sum() for s in SLOPES]
    return float(SLOPES[np.argmax(found)]), max(found)


def _one_hot(labels: Labels) -> np.ndarray:
    return np.equal.outer(labels.values.numpy(), np.arange(len(labels.classes))).astype(np.float32)
