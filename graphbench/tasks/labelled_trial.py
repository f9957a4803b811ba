"""Training an encoder and a head on one split of labelled nodes, pairs or graphs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial

import numpy as np
import torch
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.features import Inputs
from graphbench.tasks.heads import Trained
from graphbench.tasks.items import Items
from graphbench.tasks.kinds import LabelKind
from graphbench.tasks.member_batches import MemberBatches, Step
from graphbench.tasks.metrics import Metric
from graphbench.tasks.predictor import Predictor
from graphbench.tasks.probes import Probe
from graphbench.tasks.splits import Split, shuffled
from graphbench.tasks.trial import Trial, sampled_steps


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
        steps: int | None = None,
    ) -> None:
        """`metric` is the one that validation goes by, and `batch_size` counts member graphs.

        An epoch is so many `steps` on random batches of whole graphs, or else one pass.
        """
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
        self._batched: MemberBatches | None = None
        self.steps = steps

    def head(self, encoder: Encoder, probe: Probe) -> nn.Module:
        width = encoder.pair_width if self.level == "pairs" else encoder.width
        return probe.head(width, self.outputs)

    def losses(self, encoder: Encoder, head: nn.Module) -> Iterator[Tensor]:
        for embed, truth in self._epoch(encoder):
            yield self.kind.loss(head(embed()), truth)

    def validate(self, encoder: Encoder, head: nn.Module) -> float:
        if batches := self._batches(encoder):
            batches.calibrate()
            rows = batches.validation()
        else:
            items = self.items.subset(self.split.valid)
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
        if batches := self._batches(encoder):
            batches.calibrate()
            encoder.fix_statistics()

    def _epoch(self, encoder: Encoder) -> Iterable[Step]:
        if batches := self._batches(encoder):
            return batches.draws(self.steps) if self.steps else batches.one_pass()
        parts = self._in_place(encoder)
        return [
            (partial(parts[i].embed, encoder), self.targets[parts[i].numbers].to(self.device))
            for i in torch.randperm(len(parts)).tolist()
        ]

    def _in_place(self, encoder: Encoder) -> list[Items]:
        """An epoch's steps where no member graphs need cutting out."""
        items, train, hops = self.items, self.split.train, encoder.hops or 0
        if self.steps:
            return [items.subset(shuffled(train)[: self.batch_size]) for _ in range(self.steps)]
        if self.samples(items.graph, encoder):
            return list(sampled_steps(items.subset(train), hops))
        if encoder.strictly_local and self._steps == 1:
            return [self._surrounded("train", hops)]
        return [items.subset(part) for part in shuffled(train).tensor_split(self._steps)]

    def _surrounded(self, part: str, hops: int) -> Items:
        if (part, hops) not in self._surroundings:
            items = self.items.subset(getattr(self.split, part))
            self._surroundings[part, hops] = items.surrounded(hops)
        return self._surroundings[part, hops]

    def _batches(self, encoder: Encoder) -> MemberBatches | None:
        if self.batch_size is None or not encoder.trainable:
            return None
        if self._batched is None or self._batched.encoder is not encoder:
            self._batched = MemberBatches(
                self.items, self.split, self.targets, encoder, self.batch_size
            )
        return self._batched

    @cached_property
    def _steps(self) -> int:
        members = self.items.subset(self.split.train).members.unique()
        return -(-len(members) // (self.batch_size or len(members)))
