"""One split of a task as a problem for gradient descent, and the head that goes on top."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import torch
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.graph import Graph
from graphbench.graph.subgraphs import Sampling, should_sample
from graphbench.randomness import Stream
from graphbench.tasks.items import Items
from graphbench.tasks.measurement import Measurements
from graphbench.tasks.probes import Probe
from graphbench.tasks.probes.gradient import GradientProbe
from graphbench.training.loop import Group, train

SAMPLED_STEPS, SAMPLED_ITEMS = 8, 256  # an epoch on a large graph


class Trial(ABC):
    """Only `test` may look at the test part. The last two are called without gradients."""

    outputs: int  # of the head
    device: torch.device
    sampling: Sampling = "auto"  # set by the caller

    def head(self, encoder: Encoder, probe: Probe) -> nn.Module:
        return probe.head(encoder.width, self.outputs)

    def samples(self, graph: Graph, encoder: Encoder) -> bool:
        return encoder.trainable and should_sample(graph, encoder.hops, self.sampling)

    @abstractmethod
    def losses(self, encoder: Encoder, head: nn.Module) -> Iterator[Tensor]:
        """One epoch."""

    @abstractmethod
    def validate(self, encoder: Encoder, head: nn.Module) -> float:
        """Higher is better."""

    @abstractmethod
    def test(self, encoder: Encoder, head: nn.Module) -> Measurements: ...


def sampled_steps(items: Items, hops: int) -> Iterator[Items]:
    """The steps of a neighbour-sampled epoch."""
    chosen = torch.randperm(len(items.numbers))[: SAMPLED_STEPS * SAMPLED_ITEMS]
    return (items.subset(part).sampled(hops) for part in chosen.split(SAMPLED_ITEMS))


class Rescale(nn.Module):
    """Divides by the root mean square of the first rows that it sees.

    Pre-training can leave embeddings many times larger than a fresh head expects. `centre`
    first takes off their mean, for an encoder that cannot learn to do so.
    """

    shift: Tensor
    scale: Tensor

    def __init__(self, centre: bool = False) -> None:
        super().__init__()
        self.register_buffer("shift", torch.zeros(()))
        self.register_buffer("scale", torch.ones(()))
        self.centre, self.is_set = centre, False

    def forward(self, rows: Tensor) -> Tensor:
        if not self.is_set:
            if self.centre and len(rows) > 1:
                self.shift = rows.detach().mean(0)
            size = (rows.detach() - self.shift).square().mean().sqrt()
            self.scale, self.is_set = torch.where(size > 0, size, 1), True
        return (rows - self.shift) / self.scale


def make_head(
    trial: Trial, encoder: Encoder, probe: Probe, seed: int, *before: nn.Module
) -> nn.Module:
    with Stream(seed, "head"):
        head = trial.head(encoder, probe)
    return nn.Sequential(*before, head).to(trial.device)


def fit_frozen(trial: Trial, encoder: Encoder, probe: Probe, seed: int) -> Measurements:
    """Trains only a head, on the probe's schedule, and keeps its best step on validation data."""
    assert isinstance(probe, GradientProbe)
    head = make_head(trial, encoder, probe, seed, Rescale())
    with Stream(seed, "training"):
        losses, validate = (
            (lambda _: trial.losses(encoder, head)),
            (lambda: trial.validate(encoder, head)),
        )
        train([Group(head)], losses, probe.schedule, name="probe", validate=validate)
    with torch.no_grad():
        return trial.test(encoder, head)
