"""Few-shot relation prediction in a knowledge graph.

Triples are grouped by unordered entity pair, and a pair belongs to its rarest relation, so no
second relation on a held-out pair can give it away. The message graph is the other pairs, untyped.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from torch import Tensor

from graphbench.data import Network
from graphbench.data.knowledge import one_triple_a_pair
from graphbench.errors import GraphbenchError
from graphbench.randomness import Stream
from graphbench.ranges import Count
from graphbench.tasks import metrics
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.ranking import Facts, Ranking
from graphbench.tasks.splits import VALIDATION_NOTE, Split, shuffled


@dataclass(frozen=True, kw_only=True)
class RelationPrediction(Task):
    probes = "network"

    shots: Count
    validation_pairs: Count
    test_pairs: Count
    candidates: Count
    negatives: Count
    evaluate_on: Literal["test", "validation"]

    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem:
        if target.triples is None:
            raise GraphbenchError(
                f"task=relation: {target.name} has no relations. Use data=yago, or a file "
                "with data.format=triples. task=link needs none."
            )
        pairs, labels = one_triple_a_pair(*target.triples)
        labelled = self.shots + self.validation_pairs
        is_kept = labels.counts >= labelled + 2
        if not is_kept.any():
            raise GraphbenchError(
                f"no relation in {target.name} has the {labelled + 2} pairs that it needs. "
                "Lower task.shots or task.validation_pairs."
            )
        parts = []
        with Stream(seed, "splits"):
            for relation in is_kept.nonzero().flatten():
                own = shuffled((labels.values == relation).nonzero().flatten())
                tested = min(self.test_pairs, (len(own) - labelled) // 2)
                parts.append(
                    own[: labelled + tested].split([self.shots, self.validation_pairs, tested])
                )
        train, valid, test = (torch.cat(each) for each in zip(*parts, strict=True))
        facts = Facts(pairs, (is_kept.cumsum(0) - 1)[labels.values])
        problem = self.problem(target, facts, Split(train, valid, test), seed)
        if dropped := [
            name for name, kept in zip(labels.classes, is_kept, strict=True) if not kept
        ]:
            problem.remarks.append(
                f"Not scored, with fewer than {labelled + 2} pairs: {', '.join(dropped)}."
            )
        return problem

    def problem(self, target: Network, facts: Facts, split: Split, seed: int) -> "Relations":
        hidden = torch.cat([split.train, split.valid, split.test])
        count = int(facts.relations[split.train].max()) + 1
        note = (
            f"{count} relations; {len(split.train):,} training, {len(split.valid):,} validation "
            f"(beyond the shots) and {len(split.test):,} test pairs; "
            f"{len(facts) - len(hidden):,} others pass messages. Each true tail is ranked among "
            f"{self.candidates} filtered random entities, and scores are averaged over relations."
        )
        on_test = self.evaluate_on == "test"
        return Relations(
            target=target,
            train=facts[split.train],
            valid=facts[split.valid],
            test=facts[split.test if on_test else split.valid],
            hidden=facts.pairs[:, hidden],
            seed=seed,
            num_relations=count,
            candidates=self.candidates,
            negatives=self.negatives,
            batch_size=len(split.train),
            remarks=[note] if on_test else [note, VALIDATION_NOTE],
        )


class Relations(Ranking):
    leading_metric = "mrr"

    def measure(self, scores: np.ndarray, relations: np.ndarray) -> dict[str, float]:
        aurocs, mrrs = [], []
        for relation in np.unique(relations):
            true, false = scores[relations == relation, 0], scores[relations == relation, 1:]
            aurocs.append(metrics.auroc(true, false[~np.isnan(false)]))
            mrrs.append(metrics.reciprocal_ranks(true, false).mean())
        return {"auroc": float(np.mean(aurocs)), "mrr": float(np.mean(mrrs))}

    def by_degree(self, degrees: Tensor) -> Tensor:
        return degrees[1]  # rivals share their head, so its degree would only add noise
