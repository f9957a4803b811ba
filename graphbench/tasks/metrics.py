"""Metrics in which a tie counts at its expected value. scikit-learn's are the tests' oracle."""

from collections.abc import Callable

import numpy as np

Metric = Callable[[np.ndarray, np.ndarray], float]  # of [items, classes] scores and the truth


def accuracy(scores: np.ndarray, truth: np.ndarray) -> float:
    return float(_votes(scores)[np.arange(len(truth)), truth].mean())


def macro_f1(scores: np.ndarray, truth: np.ndarray) -> float:
    """Over the classes that occur or are predicted."""
    votes, classes = _votes(scores), scores.shape[1]
    hits = np.bincount(truth, votes[np.arange(len(truth)), truth], classes)
    totals = votes.sum(0) + np.bincount(truth, minlength=classes)
    return float((2 * hits[totals > 0] / totals[totals > 0]).mean())


def macro_auroc(scores: np.ndarray, truth: np.ndarray) -> float:
    """Each class that occurs against the rest. NaN if only one occurs."""
    present = np.unique(truth)
    if len(present) < 2:
        return float("nan")
    return float(np.mean([auroc(scores[truth == c, c], scores[truth != c, c]) for c in present]))


def auroc(positive: np.ndarray, negative: np.ndarray) -> float:
    ordered = np.sort(negative, axis=None)
    below = np.searchsorted(ordered, positive, "left") + np.searchsorted(ordered, positive, "right")
    return float(below.mean() / (2 * len(ordered)))


def balanced_micro_f1(scores: np.ndarray, truth: np.ndarray) -> float:
    """Micro-F1 in expectation over samples with equally many of each class: the mean recall."""
    hits = _votes(scores)[np.arange(len(truth)), truth]
    return float(np.mean([hits[truth == c].mean() for c in np.unique(truth)]))


def average_precision(positive: np.ndarray, negative: np.ndarray) -> float:
    """Tied scores share one threshold."""
    hits, misses = (
        len(each) - np.searchsorted(np.sort(each), positive) for each in (positive, negative)
    )
    return float((hits / (hits + misses)).mean())


def reciprocal_ranks(positive: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """For [n] true scores among [n, c] others; a NaN is no candidate."""
    above = (candidates > positive[:, None]).sum(1)
    tied = (candidates == positive[:, None]).sum(1)
    harmonic = np.concatenate([[0], np.cumsum(1 / np.arange(1, candidates.shape[1] + 2))])
    return (harmonic[above + tied + 1] - harmonic[above]) / (tied + 1)


def rare_average_precision(scores: np.ndarray, truth: np.ndarray, commonest: int) -> float:
    """The mean over the classes that occur, less the commonest. NaN if only one occurs."""
    present = np.unique(truth)
    if len(present) < 2:
        return float("nan")
    rare = present[present != commonest]
    return float(
        np.mean([average_precision(scores[truth == c, c], scores[truth != c, c]) for c in rare])
    )


def r2(scores: np.ndarray, truth: np.ndarray) -> float:
    """NaN if the truth does not vary."""
    return 1 - rmse(scores, truth) ** 2 / float(truth.var()) if np.ptp(truth) else float("nan")


def mae(scores: np.ndarray, truth: np.ndarray) -> float:
    return float(np.abs(scores[:, 0] - truth).mean())


def rmse(scores: np.ndarray, truth: np.ndarray) -> float:
    return float(np.sqrt(np.square(scores[:, 0] - truth).mean()))


def mean_over_labels(of_one: Metric, scores: np.ndarray, truth: np.ndarray) -> float:
    """`of_one` takes a label's positives' and negatives' scores. Those that lack either are out."""
    sides = [(s[t == 1], s[t == 0]) for s, t in zip(scores.T, truth.T, strict=True)]
    values = [of_one(*each) for each in sides if all(map(len, each))]
    return float(np.mean(values)) if values else float("nan")


def multi_label_f1(scores: np.ndarray, truth: np.ndarray, pooled: bool) -> float:
    """At a probability of one half, without gaps, over the labels that occur or are predicted."""
    votes = np.heaviside(scores - 0.5, 0.5)
    axis = None if pooled else 0
    hits, totals = (np.atleast_1d(np.nansum(each, axis)) for each in (votes * truth, votes + truth))
    return float((2 * hits[totals > 0] / totals[totals > 0]).mean()) if totals.any() else np.nan


def _votes(scores: np.ndarray) -> np.ndarray:
    best = scores == scores.max(1, keepdims=True)
    return best / best.sum(1, keepdims=True)
