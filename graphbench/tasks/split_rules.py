"""Splits that follow the data: its own, those that keep groups or scaffolds whole, and by time."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import torch
from torch import Tensor

from graphbench.data import Labels, Network
from graphbench.data.files.wording import counted
from graphbench.data.network import Parts
from graphbench.errors import GraphbenchError
from graphbench.tasks.kinds import kind_of
from graphbench.tasks.splits import Split, set_aside, stratified_folds

How = Literal["auto", "random", "public", "group", "time", "scaffold"]
NEEDS = {
    "public": "data.splits",
    "group": "data.groups",
    "time": "data.label_time",
    "scaffold": "a table of SMILES with three scaffolds or more and no data.groups",
}
FEWEST_GROUPS = 3  # one for each part
CARVED = 0.2  # of a given training part, where no validation part comes with it


@dataclass(frozen=True)
class SplitRule:
    """How a target's labelled nodes or graphs are cut into parts."""

    name: str
    labels: Labels
    given: tuple[Parts, ...]  # their labelled items only
    groups: Tensor | None
    times: Tensor | None
    how: How = "random"  # never auto
    scaffolds: Tensor | None = None

    @classmethod
    def of(cls, target: Network, labels: Labels, asked: How) -> Self:
        """`labels` are the target's, of its nodes or of its graphs."""
        given, groups, times = target.graph_splits, target.graph_groups, target.graph_times
        if labels is target.labels:
            given = target.node_splits or ((target.public_split,) if target.public_split else ())
            groups, times = target.node_groups, target.node_times
        known = labels.labelled
        given = tuple(
            (a[torch.isin(a, known)], b[torch.isin(b, known)], c[torch.isin(c, known)])
            for a, b, c in given
        )
        rule = cls(target.name, labels, given, groups, times, scaffolds=target.scaffolds)
        how = rule._default(target.splits_named) if asked == "auto" else asked
        if how in NEEDS and how not in rule._offered:
            raise GraphbenchError(
                f"{target.name} has no {how} split. Give {NEEDS[how]}, or use task.split=random."
            )
        if how == "public" and (fault := rule._fault):
            raise GraphbenchError(f"{target.name}: {fault}. Correct it, or use task.split=random.")
        return replace(rule, how=how)

    @property
    def redrawn(self) -> bool:
        return self.how in ("random", "group")

    def fixed(self, test: float, validation: float) -> list[Split]:
        """The data's own splits, or the one by scaffold or by time."""
        if self.how == "scaffold":
            return [self._rarest_apart(test, validation)]
        if self.how == "public":
            return [self._with_validation(parts) for parts in self.given]
        assert self.times is not None
        items = self.labels.labelled[~self.times[self.labels.labelled].isnan()]
        if len(self.times[items].unique()) < FEWEST_GROUPS:
            raise GraphbenchError(
                f"{self.name}: a split by time needs labels from three different times. "
                "Check data.label_time, or use task.split=random."
            )
        known, tested = latest_apart(items, self.times, test, keep=2)
        return [Split(*latest_apart(known, self.times, validation, keep=1), tested)]

    def by_group(self, test: float, validation: float, stratify: bool) -> Split:
        """The shares count groups."""
        groups, strata = self._group_strata(self.labels.labelled, FEWEST_GROUPS)
        strata = strata if stratify else torch.zeros_like(strata)
        known, tested = set_aside(groups, strata, test, keep=2)
        return self._members(Split(*set_aside(known, strata, validation), tested))

    def group_folds(self, folds: int, validation: float) -> list[Split]:
        """With fewer groups than folds, each group is a fold."""
        groups, strata = self._group_strata(self.labels.labelled, FEWEST_GROUPS)
        # Two folds of three groups would leave one group for both training and validation.
        folds = min(folds, len(groups)) if len(groups) > FEWEST_GROUPS else FEWEST_GROUPS
        of_groups = stratified_folds(groups, strata, folds, validation)
        return list(map(self._members, of_groups))

    def notes(self, idle: str) -> list[str]:
        """`idle` names the settings that only drawn splits have."""
        notes, name = [], self.name
        if self.how == "public":
            own = counted(len(self.given), "split")
            notes.append(f"Scored on the {own} that {name} came with, so {idle} do not apply.")
            if not all(len(valid) for _, valid, _ in self.given):
                notes[0] += " Validation items are taken from the training part."
        elif self.how == "group":
            group = "group" if self.scaffolds is None else "scaffold"
            notes.append(f"{name} is split by {group}: no {group} is in two parts.")
        elif self.how == "scaffold":
            notes.append(
                f"{name} is split once, by scaffold: the commonest train and the rarest test. "
                "The split is ours, so scores are not comparable with MoleculeNet's or OGB's. "
                "task.split=group cross-validates over the scaffolds, and"
            )
        elif self.how == "time" and self.times is not None:
            notes.append(
                f"{name} is split once, by time: the earliest labels train and the latest test. "
                "Every edge is visible, unless data.cutoff says otherwise."
            )
            if undated := int(self.times[self.labels.labelled].isnan().sum()):
                notes[0] += f" Left out: {counted(undated, 'label')} without a time."
        if notes:
            notes[0] += " task.split=random draws splits at random."
        for other in (each for each in self._offered if each != self.how):
            if self.scaffolds is not None and other in ("group", "scaffold"):  # nobody gave those
                continue
            fault = self._fault if other == "public" else ""
            notes.append(f"Not used: the {other} split of {name}{f' ({fault})' if fault else ''}.")
        return notes

    @property
    def _offered(self) -> list[How]:
        has: dict[How, object] = {
            "public": self.given,
            "group": self.groups is not None,
            "time": self.times is not None,
            "scaffold": self.scaffolds is not None,
        }
        return [how for how, there in has.items() if there]

    def _default(self, splits_named: bool) -> How:
        """What the user named comes before the masks in the graph's file."""
        named = [how for how in self._offered if how != "public"]
        if self.scaffolds is not None:
            named = ["scaffold" if self.times is None else "time"]
        if splits_named and self.given:
            return "public"
        if len(named) > 1:
            raise GraphbenchError(
                f"{self.name} has groups and times. Choose task.split=group or task.split=time."
            )
        if named:
            return named[0]
        return "public" if self.given and all(len(test) for *_, test in self.given) else "random"

    @property
    def _fault(self) -> str:
        for number, (train, valid, test) in enumerate(self.given, start=1):
            items = torch.cat([part.unique() for part in (train, valid, test)])
            if twice := len(items) - len(items.unique()):
                return f"the parts of its split {number} overlap in {counted(twice, 'item')}"
            if len(train) < 2 or not len(test):
                part = "training" if len(test) else "test"
                return f"the {part} part of its split {number} has too few labels"
        return ""

    def _rarest_apart(self, test: float, validation: float) -> Split:
        """From the commonest scaffold down, each joins the first part that has room for it."""
        assert self.scaffolds is not None
        items = self.labels.labelled
        _, owner, sizes = self.scaffolds[items].unique(return_inverse=True, return_counts=True)
        total, order = int(sizes.sum()), sizes.argsort(descending=True, stable=True)
        room = [round((1 - test - validation) * total), max(1, round(validation * total)), total]
        room[0] = max(room[0], int(sizes.max()))
        parts = torch.empty_like(sizes)
        for index, size in zip(order.tolist(), sizes[order].tolist(), strict=True):
            parts[index] = part = next(i for i, left in enumerate(room) if size <= left)
            room[part] -= size
        split = Split(items[parts[owner] == 0], items[parts[owner] == 1], items[parts[owner] == 2])
        if (
            not len(split.valid)
            or len(self.labels.values[split.test].nan_to_num().unique(dim=0)) < 2
        ):
            raise GraphbenchError(
                f"{self.name} has too few rare scaffolds to validate on and to test different "
                "labels. Use task.split=group, which tests on every scaffold, or task.split=random."
            )
        return split

    def _with_validation(self, parts: Parts) -> Split:
        train, valid, test = parts
        if len(valid):
            return Split(train, valid, test, probe_uses_valid=False)
        if self.groups is None or len(self.groups[train].unique()) < 2:
            return Split(*set_aside(train, self._strata(train), CARVED), test)
        held = torch.isin(self.groups[train], set_aside(*self._group_strata(train, 2), CARVED)[1])
        return Split(train[~held], train[held], test)

    def _strata(self, items: Tensor) -> Tensor:
        """For every item, from the labels of these alone."""
        strata = torch.zeros(len(self.labels.values), dtype=torch.long)
        strata[items] = kind_of(self.labels).strata(self.labels.values[items])
        return strata

    def _group_strata(self, items: Tensor, fewest: int) -> tuple[Tensor, Tensor]:
        """These items' groups, and for every group the rarest stratum in it."""
        assert self.groups is not None
        owner, strata = self.groups[items], self._strata(items)[items]
        if len(groups := owner.unique()) < fewest:
            raise GraphbenchError(
                f"{self.name}: a split by group needs labels in {fewest} groups, not "
                f"{len(groups)}. Check data.groups, or use task.split=random."
            )
        rarity = strata.bincount().argsort(descending=True, stable=True).argsort()[strata]
        rarest = torch.zeros(int(groups.max()) + 1, dtype=torch.long)
        return groups, rarest.scatter_reduce_(0, owner, rarity, "amax")

    def _members(self, of_groups: Split) -> Split:
        assert self.groups is not None
        items = self.labels.labelled
        parts = of_groups.train, of_groups.valid, of_groups.test
        train, valid, test = (items[torch.isin(self.groups[items], part)] for part in parts)
        return Split(train, valid, test)


def latest_apart(items: Tensor, times: Tensor, share: float, keep: int) -> tuple[Tensor, Tensor]:
    """The earlier items, of `keep` times at least, and about `share` of them that are all later."""
    distinct, counts = times[items].unique(return_counts=True)
    later = counts.flip(0).cumsum(0).flip(0)
    first = distinct[keep + int((later[keep:] - share * len(items)).abs().argmin())]
    return items[times[items] < first], items[times[items] >= first]
