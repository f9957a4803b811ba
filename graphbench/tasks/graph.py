"""Predicting the labels of whole graphs, by cross-validation unless the data says otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.graph.propagation import pool
from graphbench.randomness import Stream
from graphbench.ranges import Count, Fraction, TwoOrMore
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.items import anchors_of
from graphbench.tasks.kinds import kind_of
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.measurement import Scores
from graphbench.tasks.probes import Probe
from graphbench.tasks.split_rules import How, SplitRule
from graphbench.tasks.splits import Budget, Split, stratified_folds

NO_TEST_SET = (
    "With task.test_set=false, the scored graphs also choose the epoch, so scores are optimistic."
)


@dataclass(frozen=True, kw_only=True)
class GraphClassification(Budget, Task):
    has_folds = batches_graphs = True

    split: How = "auto"
    folds: TwoOrMore
    validation: Fraction
    batch_size: Count
    steps: Count | None = None
    first_folds: Count | None = None
    test_set: bool = True

    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem:
        labels = target.graph_labels
        if (self.first_folds or 0) > self.folds:
            raise GraphbenchError(
                f"task.first_folds: there are only {self.folds} folds (task.folds)."
            )
        if labels is None and target.unread_labels:
            raise GraphbenchError(target.unread_labels)
        if labels is None:
            raise GraphbenchError(
                f"task=graph: {target.name} has no graph labels. Use data=mutag, say, a TU "
                "folder, or a folder of graphs with data.labels keyed by the files' names."
            )
        rule = SplitRule.of(target, labels, self.split)
        smallest = 1 + (self.shots or 1) if rule.redrawn else 1
        kind_of(labels).require_enough(labels.values[labels.labelled], smallest, target.name)
        if rule.how == "random" and len(labels.labelled) < self.folds:
            raise GraphbenchError(
                f"{target.name} has only {len(labels.labelled)} labelled graphs. Lower task.folds."
            )
        firsts = anchors_of(target.graph, "graphs")
        notes = self.label_notes(labels) + rule.notes("task.folds and task.validation")
        return WholeGraphs(
            target.graph,
            "graphs",
            firsts,
            labels,
            self._folds(rule, seed)[: self.first_folds],
            seed,
            labels.values[self._folds(rule, 0)[0].unscored],
            self.batch_size,
            redrawn=rule.redrawn,
            remarks=notes if self.test_set else [*notes, NO_TEST_SET],
            groups=rule.groups,
            steps=self.steps,
        )

    def cross_validates(self, target: Network) -> bool:
        labels = target.graph_labels
        return labels is None or SplitRule.of(target, labels, self.split).redrawn

    def unused(self) -> dict[str, str]:
        keys = ("task.folds", "task.validation") if self.split == "public" else ()
        return super().unused() | dict.fromkeys(keys, "the public split is fixed")

    def _folds(self, rule: SplitRule, seed: int) -> list[Split]:
        labels = rule.labels
        with Stream(seed, "splits"):
            if not rule.redrawn:
                folds = rule.fixed(1 / self.folds, self.validation)
            elif rule.how == "group":
                folds = rule.group_folds(self.folds, self.validation)
            else:
                strata = kind_of(labels).strata(labels.values)
                folds = stratified_folds(labels.labelled, strata, self.folds, self.validation)
            if not self.test_set:
                folds = [fold.without_test_set() for fold in folds]
            return [self.limit_labels(fold, labels) for fold in folds]


class WholeGraphs(Labelled):
    def baselines(self, probe: Probe) -> dict[str, Scores]:
        """Many benchmarks can be half solved from each graph's node and edge counts alone."""
        degree = self.graph.degree.float()[:, None]
        counts = pool(self.graph, torch.cat([torch.ones_like(degree), degree / 2], dim=1), "sum")
        scaled = (counts - counts.mean(0)) / counts.std(0).clamp(min=1e-9)
        return {"counts": self.score_rows(scaled, probe), **super().baselines(probe)}
