"""A directed, rectangular sparsity pattern in CSR form."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor


def offsets_of(counts: Tensor) -> Tensor:
    """Where each run starts, given the runs' lengths, and then where the last one ends."""
    return torch.cat([counts.new_zeros(1), counts.cumsum(0)])


def ranges(starts: Tensor, counts: Tensor) -> tuple[Tensor, Tensor]:
    """The ranges [start, start + count) joined: for each element, its range and its value."""
    owner = torch.repeat_interleave(counts)
    shift = starts - offsets_of(counts)[:-1]
    return owner, torch.arange(len(owner), device=owner.device) + shift[owner]


def locate(keys: Tensor, wanted: Tensor) -> Tensor:
    """The position of each wanted value among sorted keys, or -1."""
    if not len(keys):
        return torch.full_like(wanted, -1)
    position = torch.searchsorted(keys, wanted).clamp_(max=len(keys) - 1)
    return position.masked_fill_(keys[position] != wanted, -1)


def distinct(keys: Tensor) -> Tensor:
    """The distinct values, sorted. NumPy's sort is several times faster than torch's on a CPU."""
    ordered = torch.from_numpy(np.sort(keys.numpy())) if keys.is_cpu else keys.sort().values
    return ordered.unique_consecutive()


@dataclass(frozen=True, eq=False)
class Adjacency:
    """Receiver i hears from `senders[offsets[i]:offsets[i + 1]]`.

    `symmetric` promises that the pattern is its own transpose, which saves building one.
    """

    offsets: Tensor
    senders: Tensor
    num_senders: int
    symmetric: bool = False

    @classmethod
    def from_sorted(
        cls, receivers: Tensor, senders: Tensor, shape: tuple[int, int], symmetric: bool = False
    ) -> Self:
        """From edges that are already grouped by receiver, in rising order."""
        counts = torch.bincount(receivers, minlength=shape[0])
        return cls(offsets_of(counts), senders, shape[1], symmetric)

    @property
    def num_receivers(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def counts(self) -> Tensor:
        """How many senders each receiver has."""
        return self.offsets.diff()

    @cached_property
    def inverse_counts(self) -> Tensor:
        return 1 / self.counts.clamp(min=1).double()[:, None]

    @cached_property
    def receivers(self) -> Tensor:
        return torch.repeat_interleave(self.counts)

    @cached_property
    def by_sender(self) -> Tensor:
        """The edges in the order that the transpose lists them."""
        if not self.senders.is_cpu:
            return self.senders.argsort(stable=True)
        # Sorting one packed key is several times faster than a stable argsort.
        bits = len(self.senders).bit_length()
        packed = (self.senders << bits).add_(torch.arange(len(self.senders)))
        packed.numpy().sort()
        return packed.bitwise_and_((1 << bits) - 1)

    @cached_property
    def transpose(self) -> "Adjacency":
        if self.symmetric:
            return self
        shape = (self.num_senders, self.num_receivers)
        return self.from_sorted(self.senders, self.receivers[self.by_sender], shape)

    def edges_of(self, receivers: Tensor) -> tuple[Tensor, Tensor]:
        """Every edge of the given receivers: its index into `receivers`, and its own index."""
        return ranges(self.offsets[receivers], self.counts[receivers])

    def blocks(self, edges: int) -> Iterator[tuple[slice, slice, "Adjacency"]]:
        """Runs of receivers with about so many edges: their rows, their edges, their pattern."""
        marks = torch.arange(edges, len(self.senders) + edges, edges, device=self.offsets.device)
        cuts = torch.searchsorted(self.offsets, marks[:-1]).tolist()
        for first, last in pairwise(sorted({0, *cuts, self.num_receivers})):
            offsets = self.offsets[first : last + 1]
            entries = slice(int(offsets[0]), int(offsets[-1]))
            yield (
                slice(first, last),
                entries,
                Adjacency(offsets - offsets[0], self.senders[entries], self.num_senders),
            )

    def to(self, device: torch.device) -> Self:
        return replace(self, offsets=self.offsets.to(device), senders=self.senders.to(device))

    def to_scipy(self, values: Tensor | None = None) -> Any:
        from scipy.sparse import csr_array

        data = np.ones(len(self.senders)) if values is None else values.cpu().numpy()
        parts = (data, self.senders.cpu().numpy(), self.offsets.cpu().numpy())
        return csr_array(parts, shape=(self.num_receivers, self.num_senders))
