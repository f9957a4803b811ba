"""Cutting labelled items into training, validation and test parts."""

from dataclasses import dataclass, replace
from typing import Literal

import torch
from torch import Tensor

from graphbench.data import Labels
from graphbench.graph.adjacency import offsets_of
from graphbench.ranges import Count

VALIDATION_NOTE = (
    "These are validation scores. Unless the split is public, one split's validation items are "
    "another's test items, so settings chosen on them make a later test score optimistic. "
    "tune= has no such leak."
)


@dataclass(frozen=True)
class Split:
    train: Tensor
    valid: Tensor
    test: Tensor
    # A probe chooses nothing on validation items, so it may learn from them too, unless the
    # protocol fixes how many labels there are.
    probe_uses_valid: bool = True
    uncut: "Split | None" = None  # the split before its training labels were cut down

    @property
    def unscored(self) -> Tensor:
        """The items whose labels may be counted: all but the scored ones, before any cut."""
        whole = self.uncut or self
        return whole.train if self.test is self.valid else torch.cat([whole.train, whole.valid])

    def on_validation(self) -> "Split":
        return replace(self, test=self.valid, probe_uses_valid=False)

    def without_test_set(self) -> "Split":
        """The test items are validated on, and all the others are trained on."""
        return Split(torch.cat([self.train, self.valid]), self.test, self.test, False)

    @property
    def known(self) -> Tensor:
        return torch.cat([self.train, self.valid]) if self.probe_uses_valid else self.train


@dataclass(frozen=True, kw_only=True)
class Budget:
    """The settings that every task with labels has."""

    shots: Count | None
    evaluate_on: Literal["test", "validation"]

    def limit(self, split: Split, classes: Tensor) -> Split:
        if self.shots is not None:
            train, valid = (
                at_most(part, classes, self.shots) for part in (split.train, split.valid)
            )
            split = Split(train, valid, split.test, False, split.uncut or split)
        return split.on_validation() if self.evaluate_on == "validation" else split

    def limit_labels(self, split: Split, labels: Labels) -> Split:
        """Without classes, the shots count all the items together."""
        everything = torch.zeros(len(labels.values), dtype=torch.long)
        return self.limit(split, labels.values if labels.kind == "classes" else everything)

    def label_notes(self, labels: Labels) -> list[str]:
        return self.budget_notes("labels a class" if labels.kind == "classes" else "of the items")

    def budget_notes(self, kind: str = "labels a class") -> list[str]:
        notes = [VALIDATION_NOTE] if self.evaluate_on == "validation" else []
        if self.shots is not None:
            notes.append(
                f"Few-shot: training has at most {self.shots} {kind}. "
                "Where an epoch is chosen, validation has at most as many more."
            )
        return notes


def shuffled(items: Tensor) -> Tensor:
    return items[torch.randperm(len(items))]


def by_class(items: Tensor, classes: Tensor) -> Tensor:
    """Grouped by class, in random order within each."""
    items = shuffled(items)
    return items[classes[items].argsort(stable=True)]


def at_most(items: Tensor, classes: Tensor, count: int) -> Tensor:
    """A random `count` of each class."""
    items = by_class(items, classes)
    starts = offsets_of(torch.bincount(classes[items]))
    return items[torch.arange(len(items)) - starts[classes[items]] < count]


def balanced(split: Split, classes: Tensor) -> Split:
    """Training and validation cut down to equally many of each class. The test part stays whole."""

    def cut(items: Tensor) -> Tensor:
        return at_most(items, classes, int(classes[items].unique(return_counts=True)[1].min()))

    return replace(split, train=cut(split.train), valid=cut(split.valid), uncut=split)


def random_split(items: Tensor, test: float, validation: float) -> Split:
    """Unstratified, as in EGI's code. `validation` is a share of what the test part leaves."""
    items = shuffled(items)
    known = min(max(int(len(items) * (1 - test) + 1e-9), 2), len(items) - 1)
    valid = min(max(round(known * validation), 1), known - 1)
    return Split(items[valid:known], items[:valid], items[known:])


def stratified_split(items: Tensor, classes: Tensor, test: float, validation: float) -> Split:
    """Each class is cut by itself, so one of two items or more is both trained on and tested."""
    items, parts = by_class(items, classes), []
    for own in items.split(classes[items].unique(return_counts=True)[1].tolist()):
        tested = min(max(round(len(own) * test), 1), len(own) - 1)
        known = len(own) - tested
        valid = min(max(round(known * validation), 1), known - 1)
        parts.append(own.split([known - valid, valid, tested]))
    train, held, tested_items = (shuffled(torch.cat(each)) for each in zip(*parts, strict=True))
    if not len(held):  # no class has an item to spare, and fine-tuning needs one
        train, held = train[1:], train[:1]
    return Split(train, held, tested_items)


def set_aside(items: Tensor, classes: Tensor, share: float, keep: int = 1) -> tuple[Tensor, Tensor]:
    """The rest, at least `keep`, and a stratified share. Even a class of one may be in either."""
    items = by_class(items, classes)
    count = min(max(round(len(items) * share), 1), len(items) - keep)
    aside = torch.zeros(len(items), dtype=torch.bool)
    aside[(torch.arange(count) * len(items) + torch.randint(len(items), ())) // count] = True
    return items[~aside], items[aside]


def stratified_folds(items: Tensor, classes: Tensor, folds: int, validation: float) -> list[Split]:
    """Each item is tested once. Dealing out items sorted by class stratifies every part."""
    items, splits = by_class(items, classes), []
    for fold in range(folds):
        is_test = torch.arange(len(items)) % folds == fold
        rest = by_class(items[~is_test], classes)
        count = min(max(round(len(rest) * validation), 1), len(rest) - 1)
        is_valid = torch.zeros(len(rest), dtype=torch.bool)
        is_valid[((torch.arange(count) + 0.5) * len(rest) / count).long()] = True
        splits.append(Split(rest[~is_valid], rest[is_valid], items[is_test]))
    return splits
