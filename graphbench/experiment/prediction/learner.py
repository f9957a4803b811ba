"""What `predict` asks of a transfer mode."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from torch import Tensor

from graphbench.experiment.checkpoint import Checkpoint
from graphbench.experiment.job import Job
from graphbench.experiment.prediction.saved_model import SavedModel
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.splits import Split

SAVED = "saved model"  # the arm of the model in model.pt, where that is not the whole model


@dataclass(frozen=True)
class Learned:
    scores: Tensor  # of every item, before calibration
    model: SavedModel
    notes: list[str] = field(default_factory=list)


@dataclass
class Learner(ABC):
    job: Job
    checkpoint: Checkpoint
    problem: Labelled  # with no splits

    @abstractmethod
    def prepare(self) -> None:
        """Computes what needs no label, so that the workers inherit it."""

    @abstractmethod
    def held_out(self, split: Split) -> dict[str, Tensor]:
        """The scores of the split's test items, for the model and then for each control."""

    @abstractmethod
    def learn(self, whole: Split, empty: SavedModel) -> Learned:
        """`empty` describes the labels, and has nothing fitted yet."""
