"""Direct transfer: the encoder is frozen, and only a probe learns from the target's labels."""

from copy import deepcopy
from dataclasses import dataclass

from graphbench.encoders import Encoder
from graphbench.graph import Graph, Rows
from graphbench.tasks import Problem, Scores
from graphbench.tasks.probes import Probe
from graphbench.training.loop import Curve
from graphbench.transfer.base import Transfer
from graphbench.transfer.pretraining import Model


@dataclass(frozen=True, kw_only=True)
class Direct(Transfer):
    def frozen(self, model: Model, graph: Graph, x: Rows) -> Encoder:
        encoder = deepcopy(model.deployed()).requires_grad_(False).eval()
        if self.batch_norm == "target":
            encoder.calibrate(graph, x)
        return encoder

    def apply(
        self, model: Model, problem: Problem, x: Rows, probe: Probe, seed: int
    ) -> tuple[Scores, Curve]:
        return problem.evaluate(self.frozen(model, problem.graph, x), x, probe), []
