"""What a transfer mode is."""

from abc import ABC, abstractmethod
from copy import deepcopy
from dataclasses import dataclass
from typing import ClassVar, Literal

from graphbench.features import Inputs
from graphbench.tasks import Predictor, Problem, Task
from graphbench.tasks.probes import Probe
from graphbench.transfer.pretraining import Model

FINE_TUNING_ONLY = {"task.steps": "only fine-tuning takes steps on batches of graphs"}


@dataclass(frozen=True, kw_only=True)
class Transfer(ABC):
    """Says which parameters move on the target, and under which losses."""

    control: ClassVar[str]  # the name of the same job without pre-training
    uses_source_head: ClassVar[bool] = False

    batch_norm: Literal["target", "source"]  # whose statistics BatchNorm uses on the target

    @property
    def uses_target_labels(self) -> bool:
        """Without them, a job with no source has nothing to learn from, and so is no control."""
        return True

    @abstractmethod
    def check(self, task: Task, probe: Probe) -> None:
        """Refuses a task or probe that it cannot work with."""

    @abstractmethod
    def fit(self, model: Model, problem: Problem, inputs: Inputs, probe: Probe) -> list[Predictor]:
        """One for each of the problem's splits. The given model stays as it is."""

    @abstractmethod
    def unused(self, task: Task, probe: Probe) -> dict[str, str]:
        """The keys that have no effect in this mode, each with the reason."""

    def copy_of(self, model: Model) -> Model:
        copy = deepcopy(model)
        if self.batch_norm == "source":
            copy.deployed().fix_statistics()
        return copy
