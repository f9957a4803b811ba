"""What a transfer mode is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from graphbench.graph import Rows
from graphbench.tasks import Problem, Scores
from graphbench.tasks.probes import Probe
from graphbench.training.loop import Curve
from graphbench.transfer.pretraining import Model


@dataclass(frozen=True, kw_only=True)
class Transfer(ABC):
    """Says which parameters move on the target, and under which losses."""

    batch_norm: Literal["target", "source"]  # whose statistics BatchNorm uses on the target

    @abstractmethod
    def apply(
        self, model: Model, problem: Problem, x: Rows, probe: Probe, seed: int
    ) -> tuple[Scores, Curve]:
        """Scores a copy of the model, leaving the given one as it is. The curve is of that copy."""
