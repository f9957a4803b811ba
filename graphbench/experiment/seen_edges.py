"""A record of the edges behind an encoder or its vectors, so that neither is tested on them.

An edge is known by a hash of its two ids. Every one is recorded, in a Bloom filter.
"""

import base64
import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from torch import Tensor

from graphbench.data import Network
from graphbench.graph import Graph
from graphbench.similarity.wl import scramble

BITS_AN_EDGE, FEWEST_BITS, MOST_BITS, PROBES = 12, 2**13, 2**27, 3
# Unrelated graphs whose ids are both 0, 1, 2, ... share a few pairs by chance.
TOLERATED_SHARE = 0.05
FALSE_ALARMS = 1e-4


def _hashes(network: Network, pairs: Tensor) -> np.ndarray:
    space = zlib.crc32((network.namespace or network.name).encode())

    def of_nodes() -> np.ndarray:
        return scramble(
            np.array([zlib.crc32(name.encode(), space) for name in network.graph.names])
        )

    first, second = network.graph.cached(("id hashes", space), of_nodes)[pairs.numpy()]
    return scramble(first + second)


def _probes(hashes: np.ndarray, size: int) -> Iterator[np.ndarray]:
    for _ in range(PROBES):
        yield (hashes % np.uint64(size)).view(np.int64)
        hashes = scramble(hashes)


@dataclass(frozen=True)
class SeenEdges:
    filters: tuple[bytes, ...] = ()  # one a graph
    # A checkpoint of format 1 has only the lowest hashes, up to this many.
    sample: tuple[int, ...] = ()
    SAMPLE_SIZE = 2048

    @classmethod
    def of(cls, networks: Sequence[Network], graphs: Sequence[Graph]) -> Self:
        """`graphs` are the networks' own, or those less some held-out edges."""
        pairs = zip(networks, graphs, strict=True)
        hashes = np.concatenate([_hashes(network, graph.edges) for network, graph in pairs])
        size = min(max(BITS_AN_EDGE * len(hashes), FEWEST_BITS), MOST_BITS)
        bits = np.zeros(8 * math.ceil(size / 8), bool)
        for places in _probes(hashes, len(bits)):
            bits[places] = True
        return cls((np.packbits(bits).tobytes(),))

    def __or__(self, other: "SeenEdges") -> "SeenEdges":
        return SeenEdges(tuple(dict.fromkeys(self.filters + other.filters)), self.sample)

    def to_text(self) -> str:
        """The format's version, the sample, and the filters."""
        filters = (base64.b64encode(each).decode() for each in self.filters)
        return " ".join(["1", ",".join(map(str, self.sample)), *filters])

    @classmethod
    def from_text(cls, text: str) -> Self:
        _, sample, *filters = text.split(" ")
        numbers = tuple(int(each) for each in sample.split(",") if each)
        return cls(tuple(map(base64.b64decode, filters)), numbers)

    def include(self, target: Network, pairs: Tensor) -> bool:
        """Whether more of these pairs were seen than chance explains."""
        hashes = _hashes(target, pairs)
        return any(_in_filter(each, hashes) for each in self.filters) or self._in_sample(
            target, hashes
        )

    def _in_sample(self, target: Network, hashes: np.ndarray) -> bool:
        sample = np.array(self.sample, np.uint64)
        if len(sample) == self.SAMPLE_SIZE:
            # Few of the pairs fall in a full sample's range, so all of the target's stand for them.
            hashes = _hashes(target, target.graph.edges)
            hashes = hashes[hashes <= sample[-1]]
        return np.isin(hashes, sample).sum() > TOLERATED_SHARE * len(hashes)


def _in_filter(packed: bytes, hashes: np.ndarray) -> bool:
    from scipy.special import bdtrc

    words = np.frombuffer(packed, np.uint8)
    found = np.ones(len(hashes), bool)
    for places in _probes(hashes, 8 * len(words)):
        found &= (words[places // 8] >> (7 - places % 8)) & 1 > 0
    chance = (np.bitwise_count(words).mean() / 8) ** PROBES
    hits = int(found.sum())
    by_luck = bdtrc(hits - 1, len(hashes), chance) if hits else 1
    return hits > (TOLERATED_SHARE + chance) * len(hashes) and by_luck < FALSE_ALARMS
