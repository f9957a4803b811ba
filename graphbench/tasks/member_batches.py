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


def shuffles(items: Items, size: int) -> list[list[Items]]:
    """The ways of batching them that the epochs take in turn."""
    count = min(SHUFFLES, COLLATED_EDGES // (items.graph.num_edges + 1) + 1)
    return [items.groups(size) for _ in range(count)]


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
        chosen = (shuffled(self.split.train)[: self.size] for _ in range(count))
        return self._steps(list(map(self.items.subset, chosen)))

    def calibrate(self) -> None:
        """On training graphs, so that no held-out graph shapes another's score."""
        with self.encoder.calibrating() as norms:
            if norms:
                self._calibration()

    @cached_property
    def _calibration(self) -> Embed:
        return next(self._cut(self.training.groups(CALIBRATION_GRAPHS)[:1]))

    @cached_property
    def validation(self) -> Embed:
        return next(self._cut([self.items.subset(self.split.valid)]))

    @cached_property
    def _shuffles(self) -> Iterator[list[Step]]:
        return cycle([list(self._steps(each)) for each in shuffles(self.training, self.size)])

    def _steps(self, groups: list[Items]) -> Iterator[Step]:
        targets = (self.targets[each.numbers].to(each.graph.device) for each in groups)
        return zip(self._cut(groups), targets, strict=True)

    def _cut(self, groups: list[Items]) -> Iterator[Embed]:
        if self._shortcut:
            return self._shortcut([each.members for each in groups])
        return (partial(each.cut_out().embed, self.encoder) for each in groups)
