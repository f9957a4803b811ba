"""Collective classification (Sen et al., 2008): each round reads the last one's guesses nearby.

A label two hops away counts according to the attributes of the node in between, as two accounts
that share a device are more alike than two that share a shop. That takes many labels to learn.

A labelled node is only ever learned from in a copy of the graph in which its fold is guessed too.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.regression import AS_THEY_ARE, Basis, regress
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.view import Design, Opinion, View

FEWEST_LABELS, LEAST_SHARE = 2000, 0.1
MOST_COLUMNS, MOST_VALUES = 64, 2**22  # of the paths' features
LEADING, ROUNDS = 16, 12
FOLDS, HELD_OUT_FOLDS = 5, 3
LEAST_GAIN = 0.01  # the share of the error that a round must remove


@dataclass(frozen=True, kw_only=True)
class Collective(View):
    def fit(self, scene: Scene, known: Known) -> Iterator[Opinion]:
        nodes, count = scene.graph.num_nodes, len(known.items)
        if scene.level != "nodes" or count < max(FEWEST_LABELS, LEAST_SHARE * nodes):
            return
        width = min(LEADING, min(MOST_COLUMNS, MOST_VALUES // nodes) // known.width - 1)
        if width < 1 or not (scene.has_edges and scene.attributes.shape[1]):
            return
        # Each round learns from the last one's fit, so only starting afresh holds a label out.
        folds, held_out = torch.arange(count) % HELD_OUT_FOLDS, torch.zeros(count, known.width)
        for held in (folds == fold for fold in range(HELD_OUT_FOLDS)):
            others = Known(known.items[~held], known.labels[~held], known.kind)
            held_out[held] = _guesses(scene, others, width)[known.items[held]]
        design = Design([_guesses(scene, known, width)])
        yield Opinion("guesses", design, AS_THEY_ARE, held_out[known.taught])


def _guesses(scene: Scene, known: Known, width: int) -> Tensor:
    around = [scene.means(hops)[:, :width] for hops in range(3)]
    truth, folds = known.columns - known.usual, torch.arange(len(known.items)) % FOLDS
    lowest, highest = truth.aminmax(dim=0)
    # A copy of the graph for each fold, and one with every label.
    scores, error = torch.zeros(FOLDS + 1, scene.graph.num_nodes, known.width), torch.inf
    for _ in range(ROUNDS):
        copies = []
        for fold, guesses in enumerate(scores.clamp(lowest, highest)):
            guesses[known.items[folds != fold]] = truth[folds != fold]
            paths = through(scene, around[0], guesses)
            copies.append(torch.cat([*around, scores[fold], scene.mean(guesses), paths], dim=1))
        rows = torch.stack(copies)[folds[known.taught], known.items[known.taught]]
        basis = Basis.of(rows, [rows.shape[1]], standardise=True, curved=False)
        head, left_out = regress(basis, basis.head(rows), known, truth)
        scores = torch.stack([head(each) for each in copies])
        missed = left_out.clamp(lowest, highest) - truth[known.taught]
        before, error = error, float(missed.square().sum())
        if error > (1 - LEAST_GAIN) * before:
            break
    return scores[-1]


def through(scene: Scene, x: Tensor, given: Tensor) -> Tensor:
    """Over the walks of two steps, the mean of [1, x] in the middle times what is given at the end.

    A walk that comes back to its start counts as zero.
    """
    x = torch.cat([torch.ones(len(x), 1), x], dim=1)
    walks = scene.mean((x[:, :, None] * scene.mean(given)[:, None]).flatten(1))
    returning = scene.mean(x / scene.graph.degree.clamp(min=1)[:, None])
    return walks - (returning[:, :, None] * given[:, None]).flatten(1)
