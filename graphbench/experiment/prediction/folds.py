"""The folds of the labelled items."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from graphbench.data import Labels
from graphbench.tasks.kinds import kind_of
from graphbench.tasks.splits import Split, by_class, shuffled

VALIDATION = 0.15  # of a fold's training items; only fine-tuning holds them out


def testable(items: Tensor, labels: Labels, groups: Tensor | None = None) -> Tensor:
    """Those of the items that can be held out. A class's only label cannot, nor the only group."""
    if labels.kind == "classes":
        counts = labels.counts
        tested, enough = items[counts[labels.values[items]] > 1], bool((counts > 1).sum() > 1)
    else:
        tested, enough = items, len(items) >= 10
    one_group = groups is not None and len(groups[tested].unique()) < 2
    return tested if enough and not one_group else items[:0]


def folds_of(
    items: Tensor, tested: Tensor, labels: Labels, groups: Tensor | None, count: int
) -> list[Split]:
    """Each of `tested` is held out once, with all of its group."""
    if groups is None:
        dealt = by_class(tested, kind_of(labels).strata(labels.values))
        parts = [dealt[fold::count] for fold in range(count)]
        return [training_on(items[~torch.isin(items, p)], labels, p) for p in parts if len(p)]

    from sklearn.model_selection import GroupKFold

    count = min(count, len(groups[tested].unique()))
    parts = [tested[held] for _, held in GroupKFold(count).split(tested, groups=groups[tested])]
    return [training_on(items[~torch.isin(groups[items], groups[p])], labels, p) for p in parts]


def training_on(items: Tensor, labels: Labels, test: Tensor) -> Split:
    dealt = by_class(items, kind_of(labels).strata(labels.values))
    held = np.zeros(len(dealt), bool)
    held[len(dealt) - 1 :: -round(1 / VALIDATION)] = True
    train = shuffled(dealt[~held]) if len(dealt) > 1 else dealt
    return Split(train, dealt[held], test)


def subset(labels: Labels, items: Tensor) -> Labels:
    return replace(labels, values=labels.values[items])
