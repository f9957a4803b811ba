"""The matrix of divergences between targets and sources."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.similarity.ddgk.alignment import Alignment, LabelScale
from graphbench.similarity.ddgk.batch import buckets, pieces
from graphbench.similarity.ddgk.items import Item
from graphbench.similarity.ddgk.source import HIDDEN, Source, fit_sources
from graphbench.training.loop import Group, Schedule, train
from graphbench.training.parallel import parallel_map

Score = Literal["structure", "loss", "edges"]
SCORES = {
    "structure": Alignment.structure_losses,
    "loss": Alignment.losses,
    "edges": Alignment.edge_surprise,
}

MAX_NODES = 7000
# A pair holds about eight floats for each entry of its [target nodes, ...] matrices.
BYTES_PER_VALUE = 8 * 4


@dataclass(frozen=True, kw_only=True)
class Divergences:
    encoder_steps: int
    balanced: bool
    steps: int
    lr: float
    node_weight: float
    edge_weight: float
    label_scale: LabelScale
    score: Score
    subtract_self: bool
    symmetric: bool
    megabytes: float  # for one batch of pairs; a pair that needs more runs alone
    seed: int = 0
    device: torch.device = torch.device("cpu")  # noqa: RUF009

    def sources(self, items: Sequence[Item]) -> list[Source]:
        _require_small(items)
        return fit_sources(
            items,
            Schedule(epochs=self.encoder_steps, lr=self.lr),
            self.balanced,
            self.seed,
            self.device,
        )

    def align(self, targets: Sequence[Item], sources: Sequence[Source]) -> Alignment:
        weights = self.node_weight, self.edge_weight
        alignment = Alignment(targets, sources, weights, self.label_scale, self.seed, self.device)

        def losses(step: int) -> Iterator[Tensor]:
            yield alignment.objective()

        with torch.enable_grad():
            train(
                [Group(alignment)], losses, Schedule(epochs=self.steps, lr=self.lr), name="pretrain"
            )
        return alignment.requires_grad_(False)

    def matrix(self, targets: Sequence[Item], sources: Sequence[Source]) -> Tensor:
        """[targets, sources]. Equal targets are fitted once."""
        _require_small(targets)
        first = {item.content: item for item in targets}
        number = {content: index for index, content in enumerate(first)}
        distinct = list(first.values())
        found = self._one_way(distinct, sources)
        if self.symmetric:
            found = found + self._one_way([s.item for s in sources], self.sources(distinct)).T
        return torch.from_numpy(found[[number[item.content] for item in targets]])

    def _one_way(self, targets: Sequence[Item], sources: Sequence[Source]) -> np.ndarray:
        everything = [*targets, *(source.item for source in sources)]
        blocks = list(self._blocks(targets, sources))
        if self.subtract_self:
            blocks += [([len(targets) + column], [column]) for column in range(len(sources))]

        def score(block: tuple[list[int], list[int]]) -> np.ndarray:
            fitted = self.align([everything[i] for i in block[0]], [sources[j] for j in block[1]])
            return SCORES[self.score](fitted).T.cpu().numpy()

        found = np.zeros((len(everything), len(sources)))
        for block, scores in zip(blocks, parallel_map(score, blocks, "pairs"), strict=True):
            found[np.ix_(*block)] = scores
        return found[: len(targets)] - found[len(targets) :].diagonal()

    def _blocks(
        self, targets: Sequence[Item], sources: Sequence[Source]
    ) -> Iterator[tuple[list[int], list[int]]]:
        """Rows and columns of similar size, within the budget; the largest first."""
        for rows in reversed(list(buckets(targets))):
            for columns in buckets([source.item for source in sources]):
                m, n = len(targets[rows[-1]]), len(sources[columns[-1]].item)
                pairs = self.megabytes * 2**20 / (BYTES_PER_VALUE * m * (m + n + HIDDEN))
                for some in pieces(columns, pairs):
                    yield from ((part, some) for part in pieces(rows, pairs / len(some)))


def _require_small(items: Sequence[Item]) -> None:
    if (largest := max(map(len, items))) > MAX_NODES:
        raise GraphbenchError(
            f"DDGK compares graphs of up to {MAX_NODES:,} nodes, and one here has {largest:,}. "
            "Use pretrain=ddgk with encoder=gin, which has no limit."
        )
