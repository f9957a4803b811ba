"""Classifying nodes, pairs or graphs: what those tasks share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.data import Labels
from graphbench.encoders import Encoder
from graphbench.features import Inputs
from graphbench.graph import Graph
from graphbench.randomness import Stream
from graphbench.tasks.base import Problem
from graphbench.tasks.items import Items, Level
from graphbench.tasks.measurement import Measurements, Scores, collect, jackknife
from graphbench.tasks.metrics import Metric, for_classes
from graphbench.tasks.probes import Probe, Question
from graphbench.tasks.splits import Split, shuffled
from graphbench.tasks.trial import Trial, sampled_steps

# Mini-batches are collated once: up to this many shuffles, within this many edges in all.
SHUFFLES, COLLATED_EDGES = 4, 5_000_000
CALIBRATION_GRAPHS = 256


@dataclass
class Classification(Problem):
    graph: Graph
    level: Level
    anchors: Tensor
    labels: Labels
    splits: list[Split]
    seed: int
    # The class sizes that choose the metrics to report: outside the test part of the first split
    # of seed 0, so that every seed reports the same ones.
    class_sizes: np.ndarray
    batch_size: int | None = None  # member graphs a step of fine-tuning; None is all
    balanced: bool = False  # whether training had equally many of each class
    redrawn: bool = True  # whether other splits or seeds test other items
    remarks: list[str] = field(default_factory=list)

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return for_classes(self.class_sizes, self.balanced)

    def measure(self, scores: np.ndarray, items: Tensor) -> Measurements:
        truth = self.labels.values[items].numpy()

        def on(rows: np.ndarray | slice) -> dict[str, float]:
            return {name: each(scores[rows], truth[rows]) for name, each in self.metrics.items()}

        # Where whole graphs are held out, it is they that are drawn, not the items in them.
        drawn = self.graph.member_of.cpu()[self.anchors[0, items]] if self.batch_size else items
        share = len(items) / len(self.labels.labelled) if self.redrawn else 1
        return jackknife(on, drawn.numpy(), share, len(self.splits))

    def items(self, inputs: Inputs) -> Items:
        numbers = torch.arange(self.anchors.shape[1])
        return Items(self.graph, inputs(self.graph), self.level, self.anchors, numbers)

    def evaluate(self, encoder: Encoder, inputs: Inputs, probe: Probe) -> Scores:
        return self.probe(self.items(inputs).embed(encoder), probe)

    def probe(self, z: Tensor, probe: Probe) -> Scores:
        questions = [Question(s.known, self.labels.values[s.known], s.test) for s in self.splits]
        with Stream(self.seed, "probe"):
            answers = probe.predict(z, questions, len(self.labels.classes))
        return collect(map(self.measure, answers, (split.test for split in self.splits)))

    def trials(self, inputs: Inputs) -> Sequence[Trial]:
        return [ClassificationTrial(self, self.items(inputs), split) for split in self.splits]

    def baselines(self, probe: Probe) -> dict[str, Scores]:
        if len(self.metrics) == 1:
            return {}
        return {
            "majority": collect(
                self.measure(
                    np.tile(split.class_sizes(self.labels), (len(split.test), 1)), split.test
                )
                for split in self.splits
            )
        }

    def notes(self) -> list[str]:
        return self.remarks


class ClassificationTrial(Trial):
    def __init__(self, problem: Classification, items: Items, split: Split) -> None:
        self.problem, self.items, self.split = problem, items, split
        self.outputs, self.device = len(problem.labels.classes), items.graph.device
        self._cut_out: dict[tuple[str, int], Items] = {}

    def head(self, encoder: Encoder, probe: Probe) -> nn.Module:
        return probe.head(
            encoder.pair_width if self.items.level == "pairs" else encoder.width, self.outputs
        )

    def losses(self, encoder: Encoder, head: nn.Module) -> Iterator[Tensor]:
        if self._in_batches(encoder):
            steps = next(self._shuffles)
        else:
            steps = self._labelled(self._in_place(encoder))
        for index in shuffled(torch.arange(len(steps))).tolist():
            items, truth = steps[index]
            yield F.cross_entropy(head(items.embed(encoder)), truth)

    def _in_place(self, encoder: Encoder) -> list[Items]:
        """An epoch's steps where no member graphs need cutting out."""
        items, train, hops = self.items, self.split.train, encoder.hops or 0
        if self.samples(items.graph, encoder):
            return list(sampled_steps(items.subset(train), hops))
        if encoder.strictly_local and self._steps == 1:
            return [self._surrounded("train", hops)]
        return [items.subset(part) for part in shuffled(train).tensor_split(self._steps)]

    def _labelled(self, batches: list[Items]) -> list[tuple[Items, Tensor]]:
        labels = self.problem.labels.values
        return [(each, labels[each.numbers].to(self.device)) for each in batches]

    def validate(self, encoder: Encoder, head: nn.Module) -> float:
        in_place, cut_out = self._validation
        if encoder.strictly_local and not self._in_batches(encoder):
            in_place = self._surrounded("valid", encoder.hops or 0)
        scores, numbers = self._scores(encoder, head, (in_place, cut_out))
        truth = self.problem.labels.values[numbers]
        value = np.nan_to_num(self._leading_metric(scores.numpy(), truth.numpy()))
        # Small validation sets tie often, and the likelihood breaks those ties.
        return float(value + 1e-4 * (-F.nll_loss(scores, truth)).exp())

    def test(self, encoder: Encoder, head: nn.Module) -> Measurements:
        scores, numbers = self._scores(encoder, head, self._both_forms(self.split.test))
        return self.problem.measure(scores.numpy(), numbers)

    def _scores(
        self, encoder: Encoder, head: nn.Module, forms: tuple[Items, Items]
    ) -> tuple[Tensor, Tensor]:
        in_place, cut_out = forms
        if self._in_batches(encoder):
            # From training graphs, so that no held-out graph shapes another's score.
            with encoder.calibrating() as norms:
                if norms:
                    self._calibration.embed(encoder)
            rows, numbers = cut_out.embed(encoder), cut_out.numbers
        else:
            with encoder.calibrating():
                rows, numbers = in_place.embed(encoder), in_place.numbers
        return head(rows).log_softmax(1).cpu(), numbers

    def _surrounded(self, part: str, hops: int) -> Items:
        if (part, hops) not in self._cut_out:
            items = self.items.subset(getattr(self.split, part))
            self._cut_out[part, hops] = items.surrounded(hops)
        return self._cut_out[part, hops]

    def _in_batches(self, encoder: Encoder) -> bool:
        return self.problem.batch_size is not None and encoder.trainable

    def _both_forms(self, numbers: Tensor) -> tuple[Items, Items]:
        items = self.items.subset(numbers)
        return items, items.batches(len(numbers))[0] if self.problem.batch_size else items

    @cached_property
    def _leading_metric(self) -> Metric:
        sizes = self.split.class_sizes(self.problem.labels)
        return next(iter(for_classes(sizes, self.problem.balanced).values()))

    @cached_property
    def _steps(self) -> int:
        members = self.items.subset(self.split.train).members.unique()
        return -(-len(members) // (self.problem.batch_size or len(members)))

    @cached_property
    def _validation(self) -> tuple[Items, Items]:
        return self._both_forms(self.split.valid)

    @cached_property
    def _calibration(self) -> Items:
        training = self.items.subset(self.split.train)
        return training.batches(CALIBRATION_GRAPHS)[0]

    @cached_property
    def _shuffles(self) -> Iterator[list[tuple[Items, Tensor]]]:
        count = min(SHUFFLES, COLLATED_EDGES // (self.items.graph.num_edges + 1) + 1)
        training, size = self.items.subset(self.split.train), self.problem.batch_size or 1
        return cycle([self._labelled(training.batches(size)) for _ in range(count)])
