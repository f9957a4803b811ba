"""Node classification."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.randomness import Stream
from graphbench.ranges import Count, Fraction
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.classification import Classification
from graphbench.tasks.splits import Budget, Split, balanced, random_split, require_class_sizes

# A large test part is precise by itself, so it needs fewer repeats.
MOST_SPLITS, SPLITS_TIMES_NODES = 20, 40_000


@dataclass(frozen=True, kw_only=True)
class NodeClassification(Budget, Task):
    split: Literal["random", "public"]
    splits: Count | None
    test: Fraction
    validation: Fraction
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
        require_class_sizes(labels, 1 + (self.shots or 1), target.name)
        count = self.splits or min(max(SPLITS_TIMES_NODES // len(labels.labelled), 1), MOST_SPLITS)
        with Stream(seed, "splits"):
            if self.split == "random":
                splits = [
                    random_split(labels.labelled, self.test, self.validation) for _ in range(count)
                ]
            elif target.public_split is None:
                raise GraphbenchError(f"{target.name} has no public split. Use task.split=random.")
            else:
                splits = [Split(*target.public_split, probe_uses_valid=False)]
            if self.balance:
                splits = [balanced(split, labels.values) for split in splits]
            splits = [self.limit(split, labels.values) for split in splits]
        notes = (
            self.budget_notes()
            + [
                "Training has equally many nodes a class. AUROC and macro-F1 are on all test "
                "nodes, and micro-F1 on class-balanced samples of them."
            ]
            * self.balance
        )
        nodes = target.graph.all_nodes[None]
        return Classification(
            target.graph, "nodes", nodes, labels, splits, seed, balanced=self.balance, remarks=notes
        )
