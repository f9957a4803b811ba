"""Predicting the labels of nodes."""

from collections.abc import Sequence
from dataclasses import dataclass

from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.randomness import Stream
from graphbench.ranges import Count, Fraction
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.items import anchors_of
from graphbench.tasks.kinds import kind_of
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.split_rules import How, SplitRule
from graphbench.tasks.splits import (
    Budget,
    Split,
    balanced,
    random_split,
    stratified_split,
)

# A large test part is precise by itself, so it needs fewer repeats.
MOST_SPLITS, SPLITS_TIMES_NODES = 20, 40_000


@dataclass(frozen=True, kw_only=True)
class NodeClassification(Budget, Task):
    split: How
    splits: Count | None
    test: Fraction
    validation: Fraction
    stratify: bool
    balance: bool

    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem:
        labels = target.labels
        if labels is None and target.unread_labels:
            raise GraphbenchError(target.unread_labels)
        if labels is None:
            advice = (
                "use task=graph" if target.graph_labels else "with data=file, give data.labels=FILE"
            )
            raise GraphbenchError(
                f"{target.name} has no node labels: {advice}. "
                "task=link and `graphbench embed` need no labels."
            )
        if self.balance and labels.kind != "classes":
            raise GraphbenchError(
                f"task.balance needs classes, and {target.name} is labelled {labels.wording}. "
                "Leave it out."
            )
        rule, known = SplitRule.of(target, labels, self.split), labels.values[labels.labelled]
        smallest = 1 + (self.shots or 1) if rule.redrawn else 1
        kind_of(labels).require_enough(known, smallest, target.name)
        count = self.splits or min(max(SPLITS_TIMES_NODES // known.numel(), 1), MOST_SPLITS)
        notes = self.label_notes(labels)
        if target.node_splits or rule.groups is not None or rule.times is not None:
            notes += rule.notes("task.splits, test, validation and stratify")
        if self.balance:
            notes.append(
                "Training has equally many nodes a class. AUROC, AP and macro-F1 are on all test "
                "nodes, and micro-F1 on class-balanced samples of them."
            )
        return Labelled(
            target.graph,
            "nodes",
            anchors_of(target.graph, "nodes"),
            labels,
            self._splits(rule, seed, count),
            seed,
            labels.values[self._splits(rule, 0, 1)[0].unscored],
            balanced=self.balance,
            redrawn=rule.redrawn,
            groups=rule.groups,
            remarks=notes,
        )

    def unused(self) -> dict[str, str]:
        idle = {
            "public": ("splits", "test", "validation", "stratify"),
            "time": ("splits", "stratify"),
        }
        return {
            f"task.{k}": f"the {self.split} split has no use for it"
            for k in idle.get(self.split, ())
        }

    def _splits(self, rule: SplitRule, seed: int, count: int) -> list[Split]:
        labels, shares = rule.labels, (self.test, self.validation)
        items = labels.labelled
        with Stream(seed, "splits"):
            if not rule.redrawn:
                splits = rule.fixed(*shares)
            elif rule.how == "group":
                splits = [rule.by_group(*shares, self.stratify) for _ in range(count)]
            elif self.stratify:
                strata = kind_of(labels).strata(labels.values)
                splits = [stratified_split(items, strata, *shares) for _ in range(count)]
            else:
                splits = [random_split(items, *shares) for _ in range(count)]
            if self.balance:
                splits = [balanced(split, labels.values) for split in splits]
            return [self.limit_labels(split, labels) for split in splits]
