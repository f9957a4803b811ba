"""What a transfer mode is."""

from abc import ABC, abstractmethod
from copy import deepcopy
from dataclasses import dataclass
from typing import Literal

from graphbench.features import Inputs
from graphbench.tasks import Problem, Scores, Task
from graphbench.tasks.probes import Probe
from graphbench.training.loop import Curve
from graphbench.transfer.pretraining import Model


@dataclass(frozen=True, kw_only=True)
class Transfer(ABC):
    """Says which parameters move on the target, and under which losses."""

    batch_norm: Literal["target", "source"]  # whose statistics BatchNorm uses on the target

    @abstractmethod
    def check(self, task: Task, probe: Probe) -> None:
        """Refuses a task or probe that it cannot work with."""

    @abstractmethod
    def apply(
        self, model: Model, problem: Problem, inputs: Inputs, probe: Probe
    ) -> tuple[Scores, Curve]:
        """Scores a copy of the model, leaving the given one as it is. The curve is of that copy."""

    def copy_of(self, model: Model) -> Model:
        copy = deepcopy(model)
        if self.batch_norm == "source":
            copy.deployed().fix_statistics()
        return copy
