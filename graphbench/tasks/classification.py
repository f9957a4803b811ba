"""Classifying nodes, pairs or graphs: what those tasks share."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from graphbench.data import Labels
from graphbench.encoders import Encoder
from graphbench.graph import Graph, Rows
from graphbench.randomness import Stream
from graphbench.tasks import metrics
from graphbench.tasks.base import Problem, Scores, collect
from graphbench.tasks.probes import Probe, Question
from graphbench.tasks.splits import Split

UNBALANCED_RATIO = 1.5  # of the largest class to the smallest


@dataclass
class Classification(Problem):
    graph: Graph
    labels: Labels
    splits: list[Split]
    seed: int

    def embed(self, encoder: Encoder, x: Rows) -> Tensor:
        """One row an item."""
        return encoder.nodes(self.graph, x)

    @property
    def unbalanced(self) -> bool:
        counts = self.labels.counts
        return bool(counts.max() > UNBALANCED_RATIO * counts[counts > 0].min())

    def measure(self, scores: np.ndarray, items: Tensor) -> dict[str, float]:
        truth = self.labels.values[items].numpy()
        values = {"accuracy": metrics.accuracy(scores, truth)}
        if self.unbalanced:
            values["macro_f1"] = metrics.macro_f1(scores, truth)
            values["auroc"] = metrics.macro_auroc(scores, truth)
        return values

    def evaluate(self, encoder: Encoder, x: Rows, probe: Probe) -> Scores:
        with torch.no_grad():
            z = self.embed(encoder, x)
        return self.probe(z, probe)

    def probe(self, z: Tensor, probe: Probe) -> Scores:
        questions = [Question(s.known, self.labels.values[s.known], s.test) for s in self.splits]
        with Stream(self.seed, "probe"):
            answers = probe.predict(z, questions, len(self.labels.classes))
        return collect(map(self.measure, answers, (split.test for split in self.splits)))

    def baselines(self, probe: Probe) -> dict[str, Scores]:
        if not self.unbalanced:
            return {}

        def majority(split: Split) -> dict[str, float]:
            counts = np.bincount(
                self.labels.values[split.known], minlength=len(self.labels.classes)
            )
            return self.measure(np.tile(counts, (len(split.test), 1)), split.test)

        return {"majority": collect(map(majority, self.splits))}
