"""What a probe is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor


@dataclass(frozen=True)
class Question:
    """One split as a probe sees it: the labels of the test rows are not in it."""

    known: Tensor
    labels: Tensor  # of the known rows
    asked: Tensor


class Probe(ABC):
    @abstractmethod
    def predict(self, z: Tensor, questions: Sequence[Question], classes: int) -> list[np.ndarray]:
        """For each question, [asked, classes] scores that can be compared across rows."""
