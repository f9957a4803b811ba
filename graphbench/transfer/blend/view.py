"""What a view is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import torch
from torch import Tensor

from graphbench.tasks.heads import Head
from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.regression import Basis, regress, self_train
from graphbench.transfer.blend.scene import Scene

BLOCK = 2**15  # rows that a head gets at once
# With more labels a class, an item's guessed label adds nothing to the known ones.
MOST_FOR_SELF_TRAINING = 60


@dataclass(frozen=True)
class Design:
    """Columns to learn from, in blocks of [items, columns] that count equally."""

    blocks: Sequence[Tensor]
    standardise: bool = False  # each column; otherwise a block is only scaled as a whole
    curved: bool = False  # whether to fit a smooth surface on them, rather than a plane
    self_trained: bool = False  # whether also to fit it to its own guesses

    def rows(self, items: Tensor) -> Tensor:
        return torch.cat([block.index_select(0, items) for block in self.blocks], dim=1)

    def scores(self, head: Head, items: Tensor) -> Tensor:
        return torch.cat([head(self.rows(some)).float() for some in items.split(BLOCK)])


@dataclass(frozen=True)
class Opinion:
    """One fit's scores: a column for each class, label or number, centred near zero."""

    name: str
    design: Design
    head: Head  # from the design's rows to scores
    held_out: Tensor  # the scores of the taught items, each made without its own label
    variant: str = ""  # tells apart several fits on one design


@dataclass(frozen=True, kw_only=True)
class View:
    """A way of looking at the target. Most views only write `designs`."""

    # Whether what it learns holds in another graph, so that a saved model may use it.
    carries_over: ClassVar[bool] = False
    # Whether it reads `scene.transferred`. The control is the blend without those that do.
    transferred: ClassVar[bool] = False

    def designs(self, scene: Scene) -> dict[str, Design]:
        """By name, and none where the graph lacks what it needs."""
        return {}

    def fit(self, scene: Scene, known: Known) -> Iterator[Opinion]:
        """By default, a ridge regression on each design."""
        for name, design in self.designs_of(scene).items():
            basis = self._basis(scene, name, design)
            rows = basis.head(design.rows(known.items[known.taught]))
            yield Opinion(name, design, *regress(basis, rows, known, known.targets))
            few = len(known.items) <= MOST_FOR_SELF_TRAINING * known.width
            if design.self_trained and known.kind.name == "classes" and few:
                unlabelled = scene.sample[~torch.isin(scene.sample, known.items)]
                others = basis.head(design.rows(unlabelled))
                yield Opinion(name, design, *self_train(basis, rows, others, known), "self-trained")

    def designs_of(self, scene: Scene) -> dict[str, Design]:
        """`designs`, computed once for each scene."""
        if self.transferred and scene.transferred is None:
            return {}
        return scene.cached(repr(self), lambda: self.designs(scene), self.transferred)

    def _basis(self, scene: Scene, name: str, design: Design) -> Basis:
        def compute() -> Basis:
            widths = [block.shape[1] for block in design.blocks]
            return Basis.of(design.rows(scene.sample), widths, design.standardise, design.curved)

        return scene.cached((repr(self), name), compute, self.transferred)
