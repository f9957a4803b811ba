"""Cutting labelled items into training, validation and test parts."""

from dataclasses import dataclass

import torch
from torch import Tensor

from graphbench.data import Labels
from graphbench.errors import GraphbenchError


@dataclass(frozen=True)
class Split:
    train: Tensor
    valid: Tensor
    test: Tensor
    # A probe chooses nothing on validation items, so it may learn from them too, unless the
    # protocol fixes how many labels there are.
    probe_uses_valid: bool = True

    @property
    def known(self) -> Tensor:
        return torch.cat([self.train, self.valid]) if self.probe_uses_valid else self.train


def require_class_sizes(labels: Labels, smallest: int, where: str) -> None:
    counts = labels.counts
    if counts.count_nonzero() < 2:
        raise GraphbenchError(f"{where}: every label is the same. Classifying needs two classes.")
    small = [
        f"'{c}' has {n}" for c, n in zip(labels.classes, counts, strict=True) if 0 < n < smallest
    ]
    if small:
        listed = ", ".join(small[:5]) + (f" and {len(small) - 5} more" if len(small) > 5 else "")
        raise GraphbenchError(
            f"{where}: a class needs {smallest} labelled items to be split, but {listed}. "
            "Merge such classes or leave their labels empty."
        )


def random_split(items: Tensor, test: float, validation: float) -> Split:
    """Unstratified, as in EGI's code. `validation` is a share of what the test part leaves."""
    shuffled = items[torch.randperm(len(items))]
    known = min(max(int(len(items) * (1 - test) + 1e-9), 2), len(items) - 1)
    valid = min(max(round(known * validation), 1), known - 1)
    return Split(shuffled[valid:known], shuffled[:valid], shuffled[known:])
