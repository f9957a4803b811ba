"""The splits of GraphAny (Zhao et al., ICLR 2025), which use no validation labels."""

from dataclasses import dataclass, replace

import torch

from graphbench.errors import GraphbenchError
from graphbench.randomness import Stream, draw_seed
from graphbench.tasks.node import NodeClassification
from graphbench.tasks.split_rules import SplitRule
from graphbench.tasks.splits import Split, by_class

A_CLASS = 20


@dataclass(frozen=True, kw_only=True)
class GraphAnySplits(NodeClassification):
    """A graph's first two splits. Without any, a stratified draw of 20 labels for each class in
    all, with half of the other nodes as the test part.
    """

    def unused(self) -> dict[str, str]:
        keys = ("task.test", "task.validation", "task.stratify", "task.balance")
        return dict.fromkeys(keys, "GraphAny's protocol fixes it")

    def _splits(self, rule: SplitRule, seed: int, count: int) -> list[Split]:
        with Stream(seed, "splits"):
            drawn = rule.redrawn and [self._drawn(rule) for _ in range(count)]
            splits = drawn or rule.fixed(self.test, self.validation)[:2]
            splits = [replace(each, probe_uses_valid=False) for each in splits]
            return [self.limit_labels(each, rule.labels) for each in splits]

    def _drawn(self, rule: SplitRule) -> Split:
        from sklearn.model_selection import train_test_split

        labels, items = rule.labels, rule.labels.labelled.numpy()
        size, classes = A_CLASS * len(labels.classes), labels.values.numpy()
        if labels.kind != "classes" or len(items) < size + 2 * len(labels.classes):
            raise GraphbenchError(
                f"task=graphany needs classes with over {A_CLASS + 2} labels on average, which "
                f"{rule.name} lacks. Use task=node."
            )
        train, rest = train_test_split(
            items, train_size=size, stratify=classes[items], random_state=draw_seed()
        )
        dealt = by_class(torch.from_numpy(rest), labels.values)
        return Split(torch.from_numpy(train), dealt[1::2], dealt[::2])
