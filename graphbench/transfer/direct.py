"""Direct transfer: the encoder is frozen, and only a probe learns from the target's labels."""

from dataclasses import dataclass

from graphbench.encoders import Encoder
from graphbench.encoders.frozen import Frozen
from graphbench.errors import GraphbenchError
from graphbench.features import Inputs
from graphbench.tasks import Predictor, Problem, Task
from graphbench.tasks.probes import Probe
from graphbench.tasks.probes.gradient import GradientProbe
from graphbench.transfer.base import FINE_TUNING_ONLY, Transfer
from graphbench.transfer.pretraining import Model


@dataclass(frozen=True, kw_only=True)
class Direct(Transfer):
    control = "untrained"

    def check(self, task: Task, probe: Probe) -> None:
        if task.probes == "network" and not isinstance(probe, GradientProbe):
            raise GraphbenchError(
                "this task trains its head by gradient. Use probe=linear or probe=mlp."
            )

    def frozen(self, model: Model) -> Encoder:
        return Frozen(self.copy_of(model).deployed())

    def fit(self, model: Model, problem: Problem, inputs: Inputs, probe: Probe) -> list[Predictor]:
        return problem.fit_probe(self.frozen(model), inputs, probe)

    def unused(self, task: Task, probe: Probe) -> dict[str, str]:
        return probe.unused(as_network=task.probes == "network") | FINE_TUNING_ONLY
