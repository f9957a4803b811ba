"""Link prediction: held-out edges against pairs that are no edge."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.randomness import Stream
from graphbench.ranges import Count, Fraction, Rate
from graphbench.tasks import metrics
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.ranking import Facts, Ranking
from graphbench.tasks.splits import Budget, Split, random_split

FEWEST_EDGES = 10


@dataclass(frozen=True, kw_only=True)
class LinkPrediction(Budget, Task):
    probes = "network"

    test: Fraction
    validation: Fraction
    supervision: Rate
    candidates: Count
    negatives: Count
    batch_size: Count
    most_scored: Count

    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem:
        graph = target.graph
        free_pairs = int((graph.sizes * (graph.sizes - 1)).sum()) // 2 - graph.num_edges
        if min(graph.num_edges, free_pairs) < FEWEST_EDGES:
            raise GraphbenchError(
                f"task=link needs {FEWEST_EDGES} edges and as many pairs that are no edge; "
                f"{target.name} has {graph.num_edges} and {free_pairs}."
            )
        if self.test + self.validation >= 1:
            raise GraphbenchError(
                "task.test and task.validation must leave some edges for training."
            )
        with Stream(seed, "splits"):
            edges = torch.where(torch.rand(graph.num_edges) < 0.5, graph.edges, graph.edges.flip(0))
            split = random_split(
                torch.arange(graph.num_edges), self.test, self.validation / (1 - self.test)
            )
            return self.problem(target, edges, split, seed)

    def problem(self, target: Network, edges: Tensor, split: Split, seed: int) -> "Links":
        facts, hidden = Facts(edges, torch.zeros_like(edges[0])), [split.valid, split.test]
        if self.supervision:
            hidden.append(split.train[: max(round(self.supervision * len(split.train)), 1)])
            split = Split(hidden[-1], split.valid, split.test)
        split = self.limit(split, facts.relations)
        note = (
            f"AUROC and AP set each test edge against one random non-edge, and MRR against "
            f"{self.candidates} other tails."
        )
        return Links(
            target=target,
            train=facts[split.train],
            valid=facts[split.valid[: self.most_scored]],
            test=facts[split.test[: self.most_scored]],
            hidden=edges[:, torch.cat(hidden)],
            seed=seed,
            num_relations=1,
            candidates=self.candidates,
            negatives=self.negatives,
            batch_size=self.batch_size,
            free_pairs=1,
            remarks=[note, *self.budget_notes("edges as labels")],
        )


class Links(Ranking):
    leading_metric = "auroc"

    @property
    def validation_rivals(self) -> int:
        return 1  # AUROC needs none

    def measure(self, scores: np.ndarray, relations: np.ndarray) -> dict[str, float]:
        true, false = scores[:, 0], scores[:, -1][~np.isnan(scores[:, -1])]
        return {
            "auroc": metrics.auroc(true, false),
            "ap": metrics.average_precision(true, false),
            "mrr": float(metrics.reciprocal_ranks(true, scores[:, 1:-1]).mean()),
        }
