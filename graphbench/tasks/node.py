"""Node classification."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from graphbench.data import Labels, Network
from graphbench.errors import GraphbenchError
from graphbench.randomness import Stream
from graphbench.ranges import Count, Fraction
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.kinds import kind_of
from graphbench.tasks.labelled import Labelled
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
    split: Literal["random", "public"]
    splits: Count | None
    test: Fraction
    validation: Fraction
    stratify: bool
    balance: bool

    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem:
        labels = target.labels
        if labels is None:
            advice = (
                "use task=graph" if target.graph_labels else "with data=file, give data.labels=FILE"
            )
            raise GraphbenchError(
                f"{target.name} has no node labels: {advice}. "
                "task=link and `graphbench embed` need no labels."
            )
        kind_of(labels).require_enough(
            labels.values[labels.labelled], 1 + (self.shots or 1), target.name
        )
        count = self.splits or min(max(SPLITS_TIMES_NODES // len(labels.labelled), 1), MOST_SPLITS)
        notes = self.budget_notes()
        if self.balance:
            notes.append(
                "Training has equally many nodes a class. AUROC, AP and macro-F1 are on all test "
                "nodes, and micro-F1 on class-balanced samples of them."
            )
        return Labelled(
            target.graph,
            "nodes",
            target.graph.all_nodes[None],
            labels,
            self._splits(target, labels, seed, count),
            seed,
            labels.values[self._splits(target, labels, 0, 1)[0].unscored],
            balanced=self.balance,
            redrawn=self.split == "random",
            remarks=notes,
        )

    def unused(self) -> dict[str, str]:
        if self.split != "public":
            return {}
        keys = ("splits", "test", "validation", "stratify")
        return {f"task.{key}": "the public split is fixed" for key in keys}

    def _splits(self, target: Network, labels: Labels, seed: int, count: int) -> list[Split]:
        items, shares = labels.labelled, (self.test, self.validation)
        strata = kind_of(labels).strata(labels.values)
        with Stream(seed, "splits"):
            if self.split == "public":
                if target.public_split is None:
                    raise GraphbenchError(
                        f"{target.name} has no public split. Use task.split=random."
                    )
                splits = [Split(*target.public_split, probe_uses_valid=False)]
            elif self.stratify:
                splits = [stratified_split(items, strata, *shares) for _ in range(count)]
            else:
                splits = [random_split(items, *shares) for _ in range(count)]
            if self.balance:
                splits = [balanced(split, strata) for split in splits]
            return [self.limit(split, strata) for split in splits]
