"""The EGI gap: the mean spectral norm of the difference between two graphs' ego-graph Laplacians.

It follows the recipe of the official code. B[p, q] = 1 if p sampled q, d is B's row sums, and the
Laplacian is d^-1/2 (diag(d) - B) d^-1/2. Nodes of the last hop have sampled nobody, so they drop
out, and two hops with a fan-out of 10 leave an 11 x 11 matrix.
"""

from dataclasses import dataclass
from itertools import accumulate, count
from typing import Literal

import torch
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.graph import Graph
from graphbench.graph.sampling import sample_neighbours
from graphbench.randomness import Stream
from graphbench.ranges import Count, Positive

BLOCK_PAIRS = 512
BLOCK_VALUES = 2**21
MAX_SIDE = 500
MAX_PAIRS = 10**8
MAX_POOL_VALUES = 10**8  # in the ego-graphs kept for one graph


@dataclass(frozen=True)
class Egos:
    """Each hop has a fixed range of rows, of which its nodes fill the first."""

    laplacians: Tensor  # [egos, side, side]
    filled: Tensor  # [egos, hops]: how many nodes each hop has

    def __getitem__(self, chosen: Tensor) -> "Egos":
        return Egos(self.laplacians.index_select(0, chosen), self.filled[chosen])


@dataclass(frozen=True)
class Estimate:
    gap: float
    stderr: float
    pairs: int


@dataclass(frozen=True, kw_only=True)
class Gap:
    hops: Count
    fanout: Count
    order: Literal["shuffled", "degree"]
    signed: bool
    stderr: Positive
    exhaustive: bool

    def __post_init__(self) -> None:
        if self.hops > 10 or self.starts[-1] > MAX_SIDE:
            raise GraphbenchError(
                f"the gap takes ego-graphs of up to {MAX_SIDE} nodes before their last hop. "
                "Lower gap.hops or gap.fanout."
            )

    @property
    def is_official(self) -> bool:
        return (self.hops, self.fanout, self.order, self.signed) == (2, 10, "shuffled", False)

    @property
    def starts(self) -> list[int]:
        return [0, *accumulate(self.fanout**hop for hop in range(self.hops))]

    def between(self, source: Graph, target: Graph, seed: int) -> Estimate:
        with Stream(seed, "alignment"):
            return (self._every_pair if self.exhaustive else self._sampled)(source, target, seed)

    def pool(self, graph: Graph, side: str, seed: int, block: int | None) -> Egos:
        """A block of ego-graphs at random centres, or one at every node. Each is sampled once."""

        def sample() -> Egos:
            with Stream(seed, "ego-graphs", side, block or 0):
                centres = (
                    graph.all_nodes
                    if block is None
                    else torch.randint(graph.num_nodes, (BLOCK_PAIRS,))
                )
                parts = [self.egos(graph, some) for some in centres.split(self._together)]
            return Egos(
                torch.cat([p.laplacians for p in parts]), torch.cat([p.filled for p in parts])
            )

        return graph.cached(("gap", self.hops, self.fanout, self.order, side, seed, block), sample)

    def egos(self, graph: Graph, centres: Tensor) -> Egos:
        total, starts = len(centres), self.starts
        nodes = torch.full((total, starts[-1]), -1)
        nodes[:, 0] = centres
        sampled = []
        for hop in range(self.hops):
            parents = nodes[:, starts[hop] : starts[hop + 1]]
            others, filled = sample_neighbours(
                graph.adjacency, parents.clamp(min=0).flatten(), self.fanout
            )
            others = torch.where(filled & (parents >= 0).view(-1, 1), others, -2)
            sampled.append(others.reshape(total, -1, self.fanout))
            if hop + 1 < self.hops:
                nodes[:, starts[hop + 1] : starts[hop + 2]] = self._next_hop(
                    graph, others.reshape(total, -1), nodes
                )
        edges = (torch.cat(sampled, dim=1)[..., None] == nodes[:, None, None]).any(2).float()
        degree = (torch.cat(sampled, dim=1) >= 0).sum(2).float()
        scale = torch.where(degree > 0, degree.rsqrt(), 0)
        laplacians = (torch.diag_embed(degree) - edges) * scale[:, :, None] * scale[:, None]
        return Egos(
            laplacians,
            torch.stack(
                [part.sum(1) for part in (nodes >= 0).tensor_split(starts[1:-1], dim=1)], dim=1
            ),
        )

    def _next_hop(self, graph: Graph, reached: Tensor, known: Tensor) -> Tensor:
        """Those reached for the first time, in their order, then -1."""
        reached = reached.sort(1).values
        is_new = (reached >= 0) & (reached[..., None] != known[:, None]).all(2)
        is_new[:, 1:] &= reached[:, 1:] != reached[:, :-1]
        priority = torch.rand(reached.shape)
        if self.order == "degree":
            priority += graph.degree[reached.clamp(min=0)].clamp(max=self.fanout)
        order = torch.where(is_new, priority, -1).argsort(1, descending=True)
        return torch.where(is_new, reached, -1).gather(1, order)

    def terms(self, source: Egos, target: Egos) -> Tensor:
        """For each pair of ego-graphs, row by row."""
        moved = target.laplacians
        if self.order == "shuffled":
            # Each hop is padded to the larger of the two. Shuffling one side does for both.
            hop = torch.repeat_interleave(torch.tensor(self.starts).diff())
            place = torch.arange(self.starts[-1]) - torch.tensor(self.starts)[hop]
            inside = place < source.filled.maximum(target.filled)[:, hop]
            order = (2 * hop + torch.where(inside, torch.rand(inside.shape), 1.5)).argsort(1)
            moved = (
                moved.flatten(1)
                .gather(1, (order[:, :, None] * len(hop) + order[:, None]).flatten(1))
                .view_as(moved)
            )
        difference = source.laplacians - moved
        if self.signed:
            return torch.linalg.eigvalsh(difference)[:, -1]  # of the lower triangle, mirrored
        return torch.linalg.eigvalsh(difference.mT @ difference)[:, -1].clamp(min=0).sqrt()

    @property
    def _together(self) -> int:
        return max(1, BLOCK_VALUES // (self.starts[-1] ** 2 * self.fanout))

    def _sampled(self, source: Graph, target: Graph, seed: int) -> Estimate:
        """Every pair has two ego-graphs of its own, so the pairs are independent."""
        total = squares = 0.0
        for block in count(1):
            terms = self.terms(
                self.pool(source, "source", seed, block), self.pool(target, "target", seed, block)
            ).double()
            total, squares, pairs = (
                total + float(terms.sum()),
                squares + float(terms @ terms),
                block * BLOCK_PAIRS,
            )
            variance = max(squares - total**2 / pairs, 0) / (pairs - 1)
            if variance <= pairs * self.stderr**2:
                break
            if variance * self.starts[-1] ** 2 > MAX_POOL_VALUES * self.stderr**2:
                raise GraphbenchError(
                    f"gap.stderr={self.stderr} needs more pairs than fit in memory. Raise it."
                )
        return Estimate(total / pairs, (variance / pairs) ** 0.5, pairs)

    def _every_pair(self, source: Graph, target: Graph, seed: int) -> Estimate:
        pairs, across = source.num_nodes * target.num_nodes, target.num_nodes
        if pairs > MAX_PAIRS:
            raise GraphbenchError(
                f"gap.exhaustive takes up to {MAX_PAIRS:,} pairs, not {pairs:,}. Sample instead."
            )
        ours, theirs = (
            self.pool(source, "source", seed, None),
            self.pool(target, "target", seed, None),
        )
        blocks = (
            torch.arange(first, min(first + self._together, pairs))
            for first in range(0, pairs, self._together)
        )
        total = sum(
            float(self.terms(ours[block // across], theirs[block % across]).sum())
            for block in blocks
        )
        return Estimate(total / pairs, 0.0, pairs)
