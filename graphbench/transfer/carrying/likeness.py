"""Signs, without any label of the target, that a source's head does not fit it."""

import numpy as np

from graphbench.transfer.carrying.carrier import Carrier
from graphbench.transfer.carrying.views import Views

LEAST_WORDS, LEAST_AGREEMENT, MOST_RELATIONS = 0.6, 0.4, 0.3
CLEAR_AGREEMENT = 0.1
LEAST_USE = 0.2  # a view's share of the scores, from which it matters


def differences(carrier: Carrier, source: Views, target: Views) -> list[str]:
    """Each is a clause about the target. `carrier` is as it was learned on the source."""
    found = []
    parts = list(zip(source.matrices, carrier.weights, carrier.mixing, strict=True))
    use = np.array([_size(source, x @ weights, mixing) for x, weights, mixing in parts])
    words, others = use > LEAST_USE * use.sum()
    if words and (overlap := _word_overlap(source, target)) < LEAST_WORDS:
        found.append(f"it uses other words or sparse columns (overlap {overlap:.2f} of 1)")
    if others and (gap := _relations_gap(source, target)) > MOST_RELATIONS:
        found.append(f"its columns go together differently (correlations differ by {gap:.2f})")
    main = int(use.argmax())
    if carrier.mixing[main, 1:].sum() > LEAST_USE * carrier.mixing[main].sum():
        there, here = (_agreement(v, v.matrices[main] @ parts[main][1]) for v in (source, target))
        if there > CLEAR_AGREEMENT and here < LEAST_AGREEMENT * there:
            found.append(f"its linked nodes are less alike ({here:.2f} against {there:.2f})")
    return found


def _size(views: Views, scores: np.ndarray, mixing: np.ndarray) -> float:
    return float(np.std(sum(m * s for m, s in zip(mixing, views.smoothed(scores), strict=True))))


def _word_overlap(source: Views, target: Views) -> float:
    """The Bhattacharyya coefficient of how often each word is used."""
    first, second = (
        np.bincount(v.words.indices, minlength=v.words.shape[1]) / max(v.words.nnz, 1)
        for v in (source, target)
    )
    return float(np.sqrt(first * second).sum())


def _relations_gap(source: Views, target: Views) -> float:
    """The root mean square difference of the rank correlations of the source's varying columns."""
    varies = source.ranks.std(0) > 0
    ranks = source.ranks[:, varies], target.ranks[:, varies]
    standard = [(each - each.mean(0)) / (each.std(0) + 1e-9) for each in ranks]
    first, second = (z.T @ z / len(z) for z in standard)
    return float(np.sqrt(np.square(first - second).mean()))


def _agreement(views: Views, scores: np.ndarray) -> float:
    """The correlation of the scores at the two ends of an edge."""
    if views.step is None:
        return 0
    loops, scores = views.step.diagonal()[:, None], scores - scores.mean(0)
    across = (scores * (views.step @ scores - loops * scores)).sum()
    return float(across / (((views.step.sum(1)[:, None] - loops) * scores**2).sum() + 1e-12))
