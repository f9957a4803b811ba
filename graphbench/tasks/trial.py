"""One split of a task as a problem for gradient descent, and the head that goes on top."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import torch
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.features import Inputs
from graphbench.graph import Graph
from graphbench.graph.subgraphs import Sampling, should_sample
from graphbench.randomness import Stream
from graphbench.tasks.heads import Output, Rescale, Trained
from graphbench.tasks.items import Items, Level
from graphbench.tasks.predictor import Predictor
from graphbench.tasks.probes import Probe
from graphbench.tasks.probes.gradient import GradientProbe
from graphbench.training.loop import Group, train

SAMPLED_STEPS, SAMPLED_ITEMS = 8, 256  # an epoch on a large graph


class Trial(ABC):
    """It never looks at the test part."""

    inputs: Inputs
    level: Level
    output: Output = "none"  # what turns the head's output into scores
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
        """Higher is better. It is called without gradients."""

    def predictor(self, encoder: Encoder, head: nn.Module) -> Predictor:
        return Predictor(self.inputs, encoder, Trained(head, self.output), self.level)

    def finish(self, encoder: Encoder) -> None:  # noqa: B027
        """Called once training is over."""


def sampled_steps(items: Items, hops: int) -> Iterator[Items]:
    """The steps of a neighbour-sampled epoch."""
    chosen = torch.randperm(len(items.numbers))[: SAMPLED_STEPS * SAMPLED_ITEMS]
    return (items.subset(part).sampled(hops) for part in chosen.split(SAMPLED_ITEMS))


def make_head(
    trial: Trial, encoder: Encoder, probe: Probe, seed: int, *before: nn.Module
) -> nn.Module:
    with Stream(seed, "head"):
        head = trial.head(encoder, probe)
    return nn.Sequential(*before, head).to(trial.device)


def fit_frozen(trial: Trial, encoder: Encoder, probe: Probe, seed: int) -> Predictor:
    """Trains only a head, on the probe's schedule, and keeps its best step on validation data."""
    assert isinstance(probe, GradientProbe)
    head = make_head(trial, encoder, probe, seed, Rescale())
    with Stream(seed, "training"):
        train(
            [Group(head)],
            lambda _: trial.losses(encoder, head),
            probe.schedule,
            name="probe",
            validate=lambda: trial.validate(encoder, head),
        )
    return trial.predictor(encoder, head)
