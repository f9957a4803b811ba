"""Training an encoder and a head on one split of labelled nodes, pairs or graphs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import cycle

import numpy as np
import torch
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.features import Inputs
from graphbench.tasks.heads import Trained
from graphbench.tasks.items import Items
from graphbench.tasks.kinds import LabelKind
from graphbench.tasks.metrics import Metric
from graphbench.tasks.predictor import Predictor
from graphbench.tasks.probes import Probe
from graphbench.tasks.splits import Split, shuffled
from graphbench.tasks.trial import Trial, sampled_steps

# Mini-batches are collated once: up to this many shuffles, within this many edges in all.
SHUFFLES, COLLATED_EDGES = 4, 5_000_000
CALIBRATION_GRAPHS = 256


class LabelledTrial(Trial):
    def __init__(
        self,
        inputs: Inputs,
        items: Items,
        split: Split,
        labels: Tensor,
        kind: LabelKind,
        metric: Metric,
        batch_size: int | None,
    ) -> None:
        """`metric` is the one that validation goes by, and `batch_size` counts member graphs."""
        self.inputs, self.items, self.split, self.labels = inputs, items, split, labels
        self.kind, self.metric, self.batch_size = (
            kind.fitted(labels[split.train]),
            metric,
            batch_size,
        )
        self.targets = self.kind.targets(labels)
        self.level, self.device = items.level, items.graph.device
        self.outputs, self.output = len(kind.names), kind.output
        self._surroundings: dict[tuple[str, int], Items] = {}

    def head(self, encoder: Encoder, probe: Probe) -> nn.Module:
        width = encoder.pair_width if self.level == "pairs" else encoder.width
        return probe.head(width, self.outputs)

    def losses(self, encoder: Encoder, head: nn.Module) -> Iterator[Tensor]:
        if self._in_batches(encoder):
            steps = next(self._shuffles)
        else:
            steps = self._labelled(self._in_place(encoder))
        for index in shuffled(torch.arange(len(steps))).tolist():
            items, truth = steps[index]
            yield self.kind.loss(head(items.embed(encoder)), truth)

    def validate(self, encoder: Encoder, head: nn.Module) -> float:
        items, cut_out = self._validation
        if self._in_batches(encoder):
            self._calibrate(encoder)
            rows = cut_out.embed(encoder)
        else:
            if encoder.strictly_local:
                items = self._surrounded("valid", encoder.hops or 0)
            with encoder.calibrating():
                rows = items.embed(encoder)
        outputs, valid = head(rows).cpu(), self.split.valid
        scores = self.kind.scoring(Trained(nn.Identity(), self.output))(outputs)
        value = np.nan_to_num(self.metric(scores.numpy(), self.labels[valid].numpy()))
        # Small validation sets tie often, and the likelihood breaks those ties.
        return float(value + 1e-4 * (-self.kind.loss(outputs, self.targets[valid])).exp())

    def predictor(self, encoder: Encoder, head: nn.Module) -> Predictor:
        trained = super().predictor(encoder, head)
        return replace(trained, head=self.kind.scoring(trained.head))

    def finish(self, encoder: Encoder) -> None:
        if self._in_batches(encoder):
            self._calibrate(encoder)
            encoder.fix_statistics()

    def _calibrate(self, encoder: Encoder) -> None:
        """On training graphs, so that no held-out graph shapes another's score."""
        with encoder.calibrating() as norms:
            if norms:
                self._calibration.embed(encoder)

    def _in_place(self, encoder: Encoder) -> list[Items]:
        """An epoch's steps where no member graphs need cutting out."""
        items, train, hops = self.items, self.split.train, encoder.hops or 0
        if self.samples(items.graph, encoder):
            return list(sampled_steps(items.subset(train), hops))
        if encoder.strictly_local and self._steps == 1:
            return [self._surrounded("train", hops)]
        return [items.subset(part) for part in shuffled(train).tensor_split(self._steps)]

    def _labelled(self, batches: list[Items]) -> list[tuple[Items, Tensor]]:
        return [(each, self.targets[each.numbers].to(self.device)) for each in batches]

    def _surrounded(self, part: str, hops: int) -> Items:
        if (part, hops) not in self._surroundings:
            items = self.items.subset(getattr(self.split, part))
            self._surroundings[part, hops] = items.surrounded(hops)
        return self._surroundings[part, hops]

    def _in_batches(self, encoder: Encoder) -> bool:
        return self.batch_size is not None and encoder.trainable

    @cached_property
    def _steps(self) -> int:
        members = self.items.subset(self.split.train).members.unique()
        return -(-len(members) // (self.batch_size or len(members)))

    @cached_property
    def _validation(self) -> tuple[Items, Items]:
        """The validation items in the whole graph, and in only their own member graphs."""
        items = self.items.subset(self.split.valid)
        return items, items.batches(len(items.numbers))[0] if self.batch_size else items

    @cached_property
    def _calibration(self) -> Items:
        return self.items.subset(self.split.train).batches(CALIBRATION_GRAPHS)[0]

    @cached_property
    def _shuffles(self) -> Iterator[list[tuple[Items, Tensor]]]:
        count = min(SHUFFLES, COLLATED_EDGES // (self.items.graph.num_edges + 1) + 1)
        training, size = self.items.subset(self.split.train), self.batch_size or 1
        return cycle([self._labelled(training.batches(size)) for _ in range(count)])
