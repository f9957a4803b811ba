"""The mini-batches of member graphs that one encoder is trained and validated on."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import cycle

import torch
from torch import Tensor

from graphbench.encoders import Encoder
from graphbench.tasks.items import Items
from graphbench.tasks.splits import Split, shuffled

# Mini-batches are collated once: up to this many shuffles, within this many edges in all.
SHUFFLES, COLLATED_EDGES = 4, 5_000_000
CALIBRATION_GRAPHS = 256

Embed = Callable[[], Tensor]  # a row an item
Step = tuple[Embed, Tensor]  # with the items' targets


class MemberBatches:
    def __init__(
        self, items: Items, split: Split, targets: Tensor, encoder: Encoder, size: int
    ) -> None:
        self.items, self.split, self.targets = items, split, targets
        self.encoder, self.size, self.training = encoder, size, items.subset(split.train)
        self._shortcut = encoder.shortcut(items.graph, items.x) if items.level == "graphs" else None

    def one_pass(self) -> list[Step]:
        """Every training item once."""
        steps = next(self._shuffles)
        return [steps[index] for index in torch.randperm(len(steps)).tolist()]

    def draws(self, count: int) -> Iterator[Step]:
        """Of whole graphs, each drawn afresh from all the training graphs."""
        return (
            self._step(self.items.subset(shuffled(self.split.train)[: self.size]))
            for _ in range(count)
        )

    def calibrate(self) -> None:
        """On training graphs, so that no held-out graph shapes another's score."""
        with self.encoder.calibrating() as norms:
            if norms:
                self._calibration()

    @cached_property
    def _calibration(self) -> Embed:
        return self._cut(self.training.groups(CALIBRATION_GRAPHS)[0])

    @cached_property
    def validation(self) -> Embed:
        return self._cut(self.items.subset(self.split.valid))

    @cached_property
    def _shuffles(self) -> Iterator[list[Step]]:
        count = min(SHUFFLES, COLLATED_EDGES // (self.items.graph.num_edges + 1) + 1)
        return cycle([list(map(self._step, self.training.groups(self.size))) for _ in range(count)])

    def _step(self, items: Items) -> Step:
        return self._cut(items), self.targets[items.numbers].to(items.graph.device)

    def _cut(self, items: Items) -> Embed:
        if self._shortcut:
            return self._shortcut(items.members)
        return partial(items.cut_out().embed, self.encoder)
