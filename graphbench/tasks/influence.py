"""Influence maximisation: learn single nodes' spread on the source, and pick seeds on the target.

The score is the share of the target that the seeds reach, in simulations that nothing else saw.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.data import Network
from graphbench.encoders import Encoder
from graphbench.errors import GraphbenchError
from graphbench.features import Inputs
from graphbench.graph import Graph
from graphbench.graph.cascades import Cascades, epidemic_threshold
from graphbench.graph.centrality import pagerank
from graphbench.randomness import Stream
from graphbench.ranges import Count, Fraction, Probability
from graphbench.tasks.base import Problem, Task
from graphbench.tasks.items import Items
from graphbench.tasks.measurement import Measurement, Measurements, Scores, collect
from graphbench.tasks.predictor import Predictor
from graphbench.tasks.probes import Probe
from graphbench.tasks.trial import Trial, sampled_steps

MAX_SIMULATED_NODES = 2 * 10**8
MOST_ROWS = 20_000  # of a step that trains only a head, and of validation


@dataclass(frozen=True, kw_only=True)
class Influence(Task):
    probes, learns_on_source = "network", True

    k: Count
    probability: Probability | None
    simulations: Count
    validation: Fraction

    def pose(self, target: Network, seed: int, sources: Sequence[Network] = ()) -> Problem:
        source = Graph.union([each.graph for each in sources])
        if self.k >= target.graph.num_nodes or source.num_nodes < 2:
            raise GraphbenchError(
                f"{target.name} has only {target.graph.num_nodes} nodes. Lower task.k."
            )
        largest = max(source.num_nodes, target.graph.num_nodes)
        if self.simulations * largest > MAX_SIMULATED_NODES:
            raise GraphbenchError(
                f"task.simulations can be at most {MAX_SIMULATED_NODES // largest} on this graph."
            )
        return Seeding(target.graph, source, self, seed)

    def cascades(self, graph: Graph, seed: int, purpose: str) -> Cascades:
        probability = epidemic_threshold(graph) if self.probability is None else self.probability
        with Stream(seed, purpose):
            return Cascades(graph, probability, self.simulations)


@dataclass
class Seeding(Problem):
    graph: Graph
    source: Graph
    task: Influence
    seed: int
    # Shared with the copies that `to` makes, so that a seed's controls simulate nothing again.
    simulated: dict[str, Cascades] = field(default_factory=dict)

    def cascades(self, graph: Graph, purpose: str) -> Cascades:
        if purpose not in self.simulated:
            self.simulated[purpose] = self.task.cascades(graph, self.seed, purpose)
        return self.simulated[purpose]

    def grade(self, seeds: np.ndarray) -> Measurements:
        """There are no test items: each seed simulates afresh."""
        reached = self.cascades(self.graph, "scoring").spread(seeds)
        return {"spread": Measurement(reached / self.graph.num_nodes)}

    def grade_top(self, scores: Tensor) -> Measurements:
        with Stream(self.seed, "ties"):
            order = torch.randperm(len(scores))
        return self.grade(
            order[scores.cpu()[order].argsort(descending=True, stable=True)[: self.task.k]].numpy()
        )

    def trials(self, inputs: Inputs) -> Sequence[Trial]:
        return [SeedingTrial(self, inputs)]

    def score(self, predictors: Sequence[Predictor]) -> Scores:
        return collect([self.grade_top(predictors[0](self.graph).flatten())])

    def on_validation(self) -> Problem:
        return self  # `leading_scores` already keeps to the source

    def leading_scores(self, predictors: Sequence[Predictor]) -> list[Measurement]:
        errors = SeedingTrial(self, predictors[0].inputs).squared_errors(predictors[0])
        return [Measurement(-float(errors.mean()))]

    def baselines(self, probe: Probe) -> dict[str, Scores]:
        greedy = self.task.cascades(self.graph, self.seed, "greedy").greedy(self.task.k)
        return {
            "degree": collect([self.grade_top(self.graph.degree)]),
            "pagerank": collect([self.grade_top(pagerank(self.graph))]),
            "greedy": collect([self.grade(greedy)]),
        }

    def notes(self) -> list[str]:
        chance = self.task.probability
        edge = "each graph's epidemic threshold" if chance is None else f"probability {chance}"
        return [f"Spread is the share of nodes that {self.task.k} seeds reach, at {edge}."]


class SeedingTrial(Trial):
    level, outputs = "nodes", 1

    def __init__(self, problem: Seeding, inputs: Inputs) -> None:
        self.problem, self.inputs, self.device = problem, inputs, problem.graph.device
        self.source = problem.source.to(self.device)
        spread = torch.from_numpy(problem.cascades(problem.source, "labels").alone()).log()
        self.truth = (
            ((spread - spread.mean()) / spread.std().clamp(min=1e-9)).float().to(self.device)
        )
        with Stream(problem.seed, "splits"):
            order = torch.randperm(len(spread))
        held = min(max(round(problem.task.validation * len(order)), 1), len(order) - 1)
        self.valid, self.train = order[: min(held, MOST_ROWS)], order[held:]

    def losses(self, encoder: Encoder, head: nn.Module) -> Iterator[Tensor]:
        nodes = self.train
        if not encoder.trainable and len(nodes) > MOST_ROWS:
            nodes = nodes[torch.randint(len(nodes), (MOST_ROWS,))]
        items = self._items(nodes)
        sampled = self.samples(self.source, encoder)
        for step in sampled_steps(items, encoder.hops or 0) if sampled else [items]:
            yield F.mse_loss(head(step.embed(encoder)).flatten(), self.truth[step.numbers])

    def validate(self, encoder: Encoder, head: nn.Module) -> float:
        return -float(self.squared_errors(self.predictor(encoder, head)).mean())

    def squared_errors(self, predictor: Predictor) -> Tensor:
        """On the source's validation nodes."""
        with predictor.encoder.calibrating():
            guess = predictor.head(self._items(self.valid).embed(predictor.encoder)).flatten()
        return (guess - self.truth.cpu()[self.valid]).square()

    def _items(self, nodes: Tensor) -> Items:
        return Items(self.source, self.inputs(self.source), "nodes", nodes[None], nodes)
