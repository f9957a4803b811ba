"""Training an encoder on a source."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from itertools import islice

import torch
from torch import Tensor

from graphbench.encoders import Encoder
from graphbench.encoders.joined import Joined
from graphbench.errors import GraphbenchError
from graphbench.features import Columns, Inputs
from graphbench.graph import Graph, Rows
from graphbench.objectives import Objective
from graphbench.objectives.batches import Batches, Batching, Needs
from graphbench.objectives.supervised import Supervised
from graphbench.randomness import Stream
from graphbench.tasks.source_labels import SourceLabels
from graphbench.training.loop import Curve, Group, ResumePoint, Schedule, train

# One sampled epoch's loss is so noisy that a lucky one would stop a slow descent.
SAMPLED_WINDOW = 10


@dataclass
class Model:
    """An encoder with the objective that trains it, if it has one."""

    encoder: Encoder
    objective: Objective | None = None
    batching: Batching = field(default_factory=Batching)
    joined: Columns | None = None  # attributes that go around the encoder, into its output
    source: SourceLabels | None = None  # for a supervised objective to go on learning from

    def supervised_epochs(self, inputs: Inputs, device: torch.device) -> Iterator[Iterator[Tensor]]:
        """Each epoch's losses on the source's labels, without end."""
        assert self.source is not None and isinstance(self.objective, Supervised)
        trial = self.source.trial(inputs, device)
        trial.sampling = self.batching.sampling
        while True:
            yield islice(trial.losses(self.encoder, self.objective.head), self.batching.max_batches)

    def batches(self, graph: Graph, x: Rows) -> Batches:
        objective, hops = self.objective or Objective(), self.encoder.hops
        hops = None if hops is None else objective.hops_needed(hops)
        return Batches(
            graph, x, self.batching, Needs(hops, objective.uses_edges, objective.fixed_sample)
        )

    def unused(self) -> dict[str, str]:
        """The keys that have no effect with this encoder and objective, each with the reason."""
        if self.objective is None:
            reason = "pretrain=none trains nothing"
            return self.encoder.unused() | dict.fromkeys(("pretrain.", "transfer.weight"), reason)
        loop = () if self.encoder.trainable else (*fields(Schedule), *fields(Batching))
        idle = {f"pretrain.{key.name}": "the encoder has no weights" for key in loop}
        return self.encoder.unused() | self.objective.unused() | idle

    def notes(self) -> list[str]:
        """Departures from a paper that the output should name."""
        return [] if self.objective is None else self.objective.notes(self.encoder)

    def deployed(self) -> Encoder:
        """The encoder that tasks get."""
        encoder = self.encoder if self.objective is None else self.objective.deploy(self.encoder)
        joined = self.joined
        return Joined(encoder, joined) if joined and (joined.count or joined.flows) else encoder


def pretrain(
    model: Model,
    graph: Graph,
    x: Rows,
    schedule: Schedule | None,
    seed: int,
    resume_point: ResumePoint | None = None,
) -> Curve:
    """Trains the model in place, and leaves its BatchNorms at the source's statistics."""
    encoder, objective, curve = model.encoder, model.objective, []
    with Stream(seed, "fitting"):
        encoder.fit(graph, x)
        if objective is not None:
            objective.fit(graph, x)
    if objective is not None and schedule is not None and encoder.trainable:
        if not graph.num_edges:
            raise GraphbenchError(
                "the source has no edges, so there is no structure to pre-train on. "
                "Choose another data.source, or pretrain=none."
            )

        def losses(epoch: int) -> Iterator[Tensor]:
            for batch in batches.epoch():
                yield objective.loss(encoder, batch)
                objective.after_step(encoder, epoch / schedule.epochs)

        with Stream(seed, "sampling"):
            batches = model.batches(graph, x)
            curve = train(
                [Group(encoder), Group(objective)],
                losses,
                schedule,
                name="pretrain",
                resume_point=resume_point,
                window=SAMPLED_WINDOW if batches.is_sampled else 1,
            )
    model.deployed().calibrate(graph, x)
    return curve


def pretrain_on_labels(
    model: Model,
    graph: Graph,
    inputs: Inputs,
    schedule: Schedule | None,
    seed: int,
    resume_point: ResumePoint | None = None,
) -> Curve:
    """`pretrain` for a model with a `source`. For classes it also fits the source's head."""
    encoder, objective, source, curve = model.encoder, model.objective, model.source, []
    assert source is not None and isinstance(objective, Supervised)
    with Stream(seed, "fitting"):
        encoder.fit(graph, inputs(graph))
        objective.resize(len(source.labels.classes))
    if schedule is not None and encoder.trainable:
        epochs = model.supervised_epochs(inputs, graph.device)
        groups = [Group(encoder), Group(objective)]
        with Stream(seed, "sampling"):
            curve = train(
                groups,
                lambda _: next(epochs),
                schedule,
                name="pretrain",
                resume_point=resume_point,
                window=SAMPLED_WINDOW,
            )
    if source.labels.kind == "classes":
        from graphbench.transfer.carrying.carried import Reader
        from graphbench.transfer.carrying.carrier import learn

        graphs = [each.to(graph.device) for each in source.graphs]
        views, is_word = Reader(inputs, encoder, source.level).views(graphs)
        objective.source_head = learn(views, is_word, source.labels, seed)[0].state()
    objective.level = source.level
    encoder.calibrate(graph, inputs(graph))
    return curve
