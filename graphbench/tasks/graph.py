"""Graph classification by cross-validation, with a validation part inside each training fold."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from graphbench.data import Labels, Network
from graphbench.errors import GraphbenchError
from graphbench.graph.propagation import pool
from graphbench.randomness import Stream
from graphbench.ranges import Count, Fraction, TwoOrMore
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.kinds import kind_of
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.measurement import Scores
from graphbench.tasks.probes import Probe
from graphbench.tasks.splits import Budget, Split, stratified_folds


@dataclass(frozen=True, kw_only=True)
class GraphClassification(Budget, Task):
    has_folds = batches_graphs = True

    folds: TwoOrMore
    validation: Fraction
    batch_size: Count

    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem:
        labels = target.graph_labels
        if labels is None:
            raise GraphbenchError(
                f"task=graph: {target.name} has no graph labels. Use data=mutag, say, a TU "
                "folder, or a folder of graphs with data.labels keyed by the files' names."
            )
        kind_of(labels).require_enough(
            labels.values[labels.labelled], 1 + (self.shots or 1), target.name
        )
        if len(labels.labelled) < self.folds:
            raise GraphbenchError(
                f"{target.name} has only {len(labels.labelled)} labelled graphs. Lower task.folds."
            )
        firsts = target.graph.member_offsets[None, :-1]
        return WholeGraphs(
            target.graph,
            "graphs",
            firsts,
            labels,
            self._folds(labels, seed),
            seed,
            labels.values[self._folds(labels, 0)[0].unscored],
            self.batch_size,
            remarks=self.budget_notes(),
        )

    def _folds(self, labels: Labels, seed: int) -> list[Split]:
        strata = kind_of(labels).strata(labels.values)
        with Stream(seed, "splits"):
            folds = stratified_folds(labels.labelled, strata, self.folds, self.validation)
            return [self.limit(fold, strata) for fold in folds]


class WholeGraphs(Labelled):
    def baselines(self, probe: Probe) -> dict[str, Scores]:
        """Many benchmarks can be half solved from each graph's node and edge counts alone."""
        degree = self.graph.degree.float()[:, None]
        counts = pool(self.graph, torch.cat([torch.ones_like(degree), degree / 2], dim=1), "sum")
        scaled = (counts - counts.mean(0)) / counts.std(0).clamp(min=1e-9)
        return {"counts": self.score_rows(scaled, probe), **super().baselines(probe)}
