"""Training an encoder on a source, without labels."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields

from torch import Tensor

from graphbench.encoders import Encoder
from graphbench.encoders.joined import Joined
from graphbench.errors import GraphbenchError
from graphbench.features import Columns
from graphbench.graph import Graph, Rows
from graphbench.objectives import Objective
from graphbench.objectives.batches import Batches, Batching, Needs
from graphbench.randomness import Stream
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
