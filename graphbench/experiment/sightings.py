"""A small record of the edges that pre-training saw, so that a checkpoint is never tested on them.

It is the lowest hashes of the edges' id pairs: a uniform sample to check any graph against.
"""

import zlib
from collections.abc import Sequence

import numpy as np
from torch import Tensor

from graphbench.data import Network
from graphbench.graph import Graph
from graphbench.similarity.wl import scramble

KEPT = 2048
# Unrelated graphs whose ids are both 0, 1, 2, ... share a few pairs by chance.
TOLERATED_SHARE = 0.05


def _hashes(network: Network, pairs: Tensor) -> np.ndarray:
    space = zlib.crc32((network.namespace or network.name).encode())

    def of_nodes() -> np.ndarray:
        return scramble(
            np.array([zlib.crc32(name.encode(), space) for name in network.graph.names])
        )

    first, second = network.graph.cached(("id hashes", space), of_nodes)[pairs.numpy()]
    return scramble(first + second)


def sightings(sources: Sequence[Network], visible: Sequence[Graph]) -> list[int]:
    hashes = np.concatenate([_hashes(s, g.edges) for s, g in zip(sources, visible, strict=True)])
    hashes.sort()
    return hashes[:KEPT].tolist()


def has_seen(record: list[int], target: Network, pairs: Tensor) -> bool:
    hashes = _hashes(target, pairs)
    if len(record) == KEPT:
        hashes = hashes[hashes <= np.uint64(record[-1])]
    return np.isin(hashes, np.array(record, dtype=np.uint64)).sum() > TOLERATED_SHARE * len(hashes)
