"""What a probe is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor, nn

from graphbench.errors import GraphbenchError

NEVER = -1e9  # the score of a class that the training rows lack


@dataclass(frozen=True)
class Question:
    """One split as a probe sees it: the labels of the test rows are not in it."""

    known: Tensor
    labels: Tensor  # of the known rows
    asked: Tensor


class Probe(ABC):
    def head(self, width: int, outputs: int) -> nn.Module:
        """The probe's form as a network that can be trained together with an encoder."""
        raise GraphbenchError(
            "this probe is no network, so it cannot be fine-tuned. Use probe=linear or probe=mlp."
        )

    @abstractmethod
    def predict(self, z: Tensor, questions: Sequence[Question], classes: int) -> list[np.ndarray]:
        """For each question, [asked, classes] scores that can be compared across rows."""
