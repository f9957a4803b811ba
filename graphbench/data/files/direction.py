"""Whether a file's edges have a direction."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

# A real share of the pairs of nodes. Fewer may be slips in an undirected list.
REAL_SHARE, FEWEST_PAIRS = 0.05, 3
SORTED_BY_CHANCE = 10  # fewer pairs than this may well be


@dataclass(frozen=True)
class Reciprocity:
    both_ways: int  # pairs of nodes
    one_way: int

    @classmethod
    def of(cls, ends: np.ndarray, pairs: int) -> Self:
        """`ends` have no loops, and join so many distinct pairs."""
        if ends.shape[1] == pairs:
            return cls(0, pairs)
        keys = pair_keys(ends)
        keys.sort()
        both_ways = int(np.count_nonzero(keys[1:] != keys[:-1])) + 1 - pairs
        return cls(both_ways, pairs - both_ways)

    @property
    def share(self) -> float:
        return self.both_ways / max(self.both_ways + self.one_way, 1)

    @property
    def is_mirrored(self) -> bool:
        return self.share > 1 - REAL_SHARE

    @property
    def is_mixed(self) -> bool:
        enough = min(self.both_ways, self.one_way) >= FEWEST_PAIRS
        return enough and REAL_SHARE <= self.share <= 1 - REAL_SHARE


def pair_keys(ends: np.ndarray) -> np.ndarray:
    keys = ends[0].astype(np.int64)
    keys <<= 32
    keys |= ends[1]
    return keys


def listed_direction(
    ends: np.ndarray, pairs: Reciprocity, oriented: bool, orders: Iterable[np.ndarray]
) -> tuple[bool, str]:
    """The verdict and its reason, where neither the format nor the columns state one.

    An `oriented` format, such as a matrix, would list an undirected edge both ways. `orders` are
    the nodes' ranks in each order that a writer may have sorted the ends by.
    """
    if pairs.is_mirrored:
        return False, "its edges are listed both ways"
    if not (pairs.is_mixed or (oriented and pairs.one_way)):
        return False, "nothing shows a direction (data.directed=true if there is one)"
    first, second = ends[:, ~np.isin(pair_keys(ends), pair_keys(ends[::-1]))]
    # Edges from one kind of node to another may look sorted, and tell nothing of the ids.
    could_be_sorted = not pairs.is_mixed or (
        pairs.one_way >= SORTED_BY_CHANCE and np.isin(first, second).any()
    )
    if could_be_sorted and any(np.ptp((rank[first] < rank[second]) * 1) == 0 for rank in orders):
        return False, "its ends are sorted (data.directed=true if they have a direction)"
    return True, f"{pairs.share:.0%} of its pairs are listed both ways and the others are not"


def mirror_shares(ends: np.ndarray) -> np.ndarray:
    """How much of an edge each row is, where a row and its mirror image are one edge."""
    _, pair = np.unique(pair_keys(np.sort(ends, axis=0)), return_inverse=True)
    total, rising = np.bincount(pair), np.bincount(pair, ends[0] < ends[1])
    return (np.maximum(rising, total - rising) / total).astype(np.float32)[pair]
