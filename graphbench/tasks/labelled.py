"""Predicting the labels of nodes, pairs or graphs: what those tasks share."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from graphbench.data import Labels
from graphbench.encoders import Encoder
from graphbench.features import Inputs
from graphbench.graph import Graph
from graphbench.randomness import Stream
from graphbench.tasks.base import Problem
from graphbench.tasks.heads import Head, Layers
from graphbench.tasks.items import Items, Level
from graphbench.tasks.kinds import Examples, LabelKind, kind_of
from graphbench.tasks.labelled_trial import LabelledTrial
from graphbench.tasks.measurement import Measurement, Measurements, Scores, collect, jackknife
from graphbench.tasks.metrics import Metric
from graphbench.tasks.predictor import Predictor
from graphbench.tasks.probes import Probe
from graphbench.tasks.splits import Split
from graphbench.tasks.trial import Trial


@dataclass
class Labelled(Problem):
    graph: Graph
    level: Level
    anchors: Tensor
    labels: Labels
    splits: list[Split]
    seed: int
    # The labels that choose the metrics to report: those outside the test part of the first split
    # of seed 0, so that every seed reports the same ones.
    typical: Tensor
    batch_size: int | None = None  # member graphs a step of fine-tuning; None is all
    balanced: bool = False  # whether training had equally many of each class
    redrawn: bool = True  # whether other splits or seeds test other items
    remarks: list[str] = field(default_factory=list)
    groups: Tensor | None = None  # of each item, where those of a group are not independent
    steps: int | None = None  # of an epoch of fine-tuning; None is one pass over the items
    _embedded: tuple[Encoder, Tensor] | None = None  # the last frozen encoder, and its rows

    @cached_property
    def kind(self) -> LabelKind:
        return kind_of(self.labels)

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return self.kind.metrics(self.typical, self.balanced)

    def items(self, inputs: Inputs) -> Items:
        numbers = torch.arange(self.anchors.shape[1])
        return Items(self.graph, inputs(self.graph), self.level, self.anchors, numbers)

    def withheld(self, level: str) -> Tensor | None:
        if level != self.level:
            return None
        train = torch.cat([split.train for split in self.splits])
        taught = torch.bincount(train, minlength=self.anchors.shape[1]) == len(self.splits)
        hidden = self.labels.labelled[~taught[self.labels.labelled]]
        return hidden if level == "graphs" else self.anchors[0].cpu()[hidden]

    def with_one_split(self) -> "Labelled":
        note = (
            "Where the source shares items with a target, each seed has one split, and "
            "pre-training sees only the training labels of those items."
        )
        splits = [self.splits[self.seed % len(self.splits)]]
        return replace(self, splits=splits, remarks=[*self.remarks, note])

    def trials(self, inputs: Inputs) -> Sequence[Trial]:
        items, labels, size = self.items(inputs), self.labels.values, self.batch_size
        return [
            LabelledTrial(
                inputs,
                items,
                split,
                labels,
                self.kind,
                self._leading_metric(split),
                size,
                self.steps,
            )
            for split in self.splits
        ]

    def fit_probe(self, encoder: Encoder, inputs: Inputs, probe: Probe) -> list[Predictor]:
        heads = self.fit_heads(self._rows(encoder, inputs), probe)
        return [
            Predictor(inputs, encoder, head, self.level, split.probe_uses_valid)
            for head, split in zip(heads, self.splits, strict=True)
        ]

    def fit_heads(self, z: Tensor, probe: Probe) -> list[Head]:
        examples = [Examples(split.known, self.labels.values[split.known]) for split in self.splits]
        with Stream(self.seed, "probe"):
            return probe.fit(z, examples, self.kind)

    def score(self, predictors: Sequence[Predictor]) -> Scores:
        return collect(
            self.measure(self.predict(predictor, split.test), split.test)
            for predictor, split in zip(predictors, self.splits, strict=True)
        )

    def score_rows(self, z: Tensor, probe: Probe) -> Scores:
        """For a row an item that no encoder made."""
        return collect(
            self.measure(head(z[split.test]).numpy(), split.test)
            for head, split in zip(self.fit_heads(z, probe), self.splits, strict=True)
        )

    def on_validation(self) -> "Labelled":
        return replace(self, splits=[split.on_validation() for split in self.splits])

    def leading_scores(self, predictors: Sequence[Predictor]) -> list[Measurement]:
        """By the metric that each split's own training labels choose."""
        scores: list[Measurement] = []
        for predictor, split in zip(predictors, self.splits, strict=True):
            leading = {"": self._leading_metric(split)}
            scores += self.measure(
                self.predict(predictor, split.test), split.test, leading
            ).values()
        return scores

    def predict(self, predictor: Predictor, numbers: Tensor) -> np.ndarray:
        encoder = predictor.encoder
        if not encoder.trainable:
            z, head = self._rows(encoder, predictor.inputs), predictor.head
            # A product rounds by a row's place in it, so a cheap head gets the rows in place.
            return (head(z)[numbers] if isinstance(head, Layers) else head(z[numbers])).numpy()
        items = self.items(predictor.inputs).subset(numbers)
        with encoder.calibrating():
            rows = (items.cut_out() if self.batch_size else items).embed(encoder)
        return predictor.head(rows).numpy()

    def measure(
        self, scores: np.ndarray, items: Tensor, metrics: dict[str, Metric] | None = None
    ) -> Measurements:
        truth, chosen = self.labels.values[items].numpy(), metrics or self.metrics

        def on(rows: np.ndarray | slice) -> dict[str, float]:
            return {name: metric(scores[rows], truth[rows]) for name, metric in chosen.items()}

        # Where whole graphs are held out, it is they that are drawn, not the items in them.
        drawn = self.graph.member_of.cpu()[self.anchors[0, items]] if self.batch_size else items
        drawn = drawn if self.groups is None else self.groups[items]
        share = len(items) / len(self.labels.labelled) if self.redrawn else self._fixed_share
        return jackknife(on, drawn.numpy(), share, len(self.splits))

    def baselines(self, probe: Probe) -> dict[str, Scores]:
        if len(self.metrics) == 1:
            return {}

        def constant(split: Split) -> Measurements:
            row = self.kind.constant(self.labels.values[split.unscored])
            return self.measure(np.tile(row, (len(split.test), 1)), split.test)

        return {self.kind.baseline: collect(map(constant, self.splits))}

    def notes(self) -> list[str]:
        return self.remarks

    @cached_property
    def _fixed_share(self) -> float:
        """The share at which redrawn splits would keep as much of a test part's variance.

        Seeds average none of it away here. Several splits do, as far as they test other items, but
        what their training parts have in common stays.
        """
        tested = torch.cat([split.test for split in self.splits])
        size = len(tested) / len(self.splits)
        kept = size / len(tested.unique()) + size / (len(self.labels.labelled) - size)
        return kept / (1 + kept) if kept < 1 else 1

    def _leading_metric(self, split: Split) -> Metric:
        metrics = self.kind.metrics(self.labels.values[split.unscored], self.balanced)
        return next(iter(metrics.values()))

    def _rows(self, frozen: Encoder, inputs: Inputs) -> Tensor:
        if self._embedded is None or self._embedded[0] is not frozen:
            self._embedded = frozen, self.items(inputs).embed(frozen)
        return self._embedded[1]
