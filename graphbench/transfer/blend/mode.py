"""The transfer mode."""

from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.encoders import Encoder
from graphbench.errors import GraphbenchError
from graphbench.features import Inputs
from graphbench.graph import Graph, Rows
from graphbench.randomness import Stream
from graphbench.tasks import Predictor, Problem, Task
from graphbench.tasks.graph import GraphClassification
from graphbench.tasks.kinds import Examples
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.node import NodeClassification
from graphbench.tasks.probes import Probe
from graphbench.tasks.splits import Split
from graphbench.training.progress import progress
from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.panel import Panel
from graphbench.transfer.blend.regression import AS_THEY_ARE
from graphbench.transfer.blend.scene import Scene, Transferred
from graphbench.transfer.blend.view import View
from graphbench.transfer.blend.weights import Weighing
from graphbench.transfer.direct import Direct
from graphbench.transfer.pretraining import Model


@dataclass(frozen=True, kw_only=True)
class Blend(Direct):
    control = "no transfer"

    weights: Weighing
    validation: bool
    views: dict[str, View]

    def check(self, task: Task, probe: Probe) -> None:
        if not isinstance(task, NodeClassification | GraphClassification):
            raise GraphbenchError("the blend predicts labels. Use task=node or task=graph.")

    def unused(self, task: Task, probe: Probe) -> dict[str, str]:
        return {"probe": "the blend fits its own regressions and trees"}

    def fit(self, model: Model, problem: Problem, inputs: Inputs, probe: Probe) -> list[Predictor]:
        assert isinstance(problem, Labelled)
        scene, predictors = self.scene(model, problem, inputs), []
        for split in progress(problem.splits, "splits", after_seconds=2):
            checks = (
                self.validation and not split.probe_uses_valid and split.valid is not split.test
            )
            checked = Examples(split.valid, problem.labels.values[split.valid]) if checks else None
            mixture, designs = self.panel(scene, problem, split).mixed(self.weights, checked)
            rows = mixture.scores(designs, torch.arange(len(scene.order)))
            predictors.append(
                Predictor(
                    inputs,
                    Scores(problem.graph, rows),
                    AS_THEY_ARE,
                    problem.level,
                    saw_validation=split.probe_uses_valid or checks,
                    shares=mixture.shares,
                )
            )
        return predictors

    def scene(self, model: Model, problem: Labelled, inputs: Inputs) -> Scene:
        given = Transferred(self.copy_of(model), inputs, problem.graph, problem.labels.classes)
        return Scene.of(problem.graph, problem.level, given)

    def panel(self, scene: Scene, problem: Labelled, split: Split) -> Panel:
        examples = Examples(split.known, problem.labels.values[split.known])
        with Stream(problem.seed, "probe"):
            known = Known.of(examples, problem.kind, scene.order)
            return Panel.of(self.views, scene, known, problem.groups)


class Scores(Encoder):
    """A blend's scores of the one graph that it was fitted on."""

    trainable = False

    def __init__(self, graph: Graph, rows: Tensor) -> None:
        super().__init__(0, rows.shape[1])
        self.graph, self.rows = graph, rows

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        if graph is not self.graph:
            raise GraphbenchError("a run's blend holds for its own graph. Save one with predict.")
        return self.rows.to(graph.device)

    graphs = nodes
