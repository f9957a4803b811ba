"""Node classification."""

from dataclasses import dataclass
from typing import Literal

from graphbench.data import Labels, Network
from graphbench.errors import GraphbenchError
from graphbench.randomness import Stream
from graphbench.ranges import Count, Fraction
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.classification import Classification
from graphbench.tasks.splits import Split, random_split, require_class_sizes


@dataclass(frozen=True, kw_only=True)
class NodeClassification(Task):
    split: Literal["random", "public"]
    splits: Count
    test: Fraction
    validation: Fraction

    def pose(self, target: Network, seed: int) -> Problem:
        labels = node_labels(target)
        require_class_sizes(labels, 2, target.name)
        if self.split == "public":
            if target.public_split is None:
                raise GraphbenchError(f"{target.name} has no public split. Use task.split=random.")
            return Classification(target.graph, labels, [Split(*target.public_split, False)], seed)
        with Stream(seed, "splits"):
            splits = [
                random_split(labels.labelled, self.test, self.validation)
                for _ in range(self.splits)
            ]
        return Classification(target.graph, labels, splits, seed)


def node_labels(target: Network) -> Labels:
    if target.labels is None:
        raise GraphbenchError(f"{target.name} has no node labels.")
    return target.labels
