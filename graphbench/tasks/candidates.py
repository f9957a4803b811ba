"""The pairs of nodes that might become edges, with the counts of paths that speak for each."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

PATHS = 20_000_000  # about the most of each length that are followed
NEAREST = 30  # candidates a node from each length of path


@dataclass(frozen=True)
class NearPairs:
    pairs: np.ndarray  # [2, n]
    rows: np.ndarray  # [n, features]


def matrix_of(ends: np.ndarray, nodes: int, directed: bool) -> sparse.csr_array:
    """A one for each ordered pair that is an edge."""
    first, second = ends if directed else np.hstack([ends, ends[::-1]])
    ones = np.ones(len(first), np.float32)
    return sparse.csr_array((ones, (first, second)), shape=(nodes, nodes)).sign()


def candidates_in(edges: sparse.csr_array, each: int = NEAREST) -> NearPairs:
    """The ends of the likeliest walks of two and three steps, and edges that run one way only.

    Three steps lead to the other side of a bipartite graph.
    """
    either = edges.maximum(edges.T)
    degree = either.sum(1)
    inverse = sparse.diags_array(1 / degree.clip(1))
    # A hub's many paths each count for little, so only those to its best-known neighbours are kept.
    reach = max(PATHS // max(either.nnz, each * len(degree)), 5)
    onward = strongest(either @ sparse.diags_array(degree), reach).sign()
    step = inverse @ onward
    two = _off_diagonal(either @ step)  # the resource allocation index (Zhou et al., 2009)
    three = _off_diagonal(strongest(two, each) @ step)
    paths = [two, three, either @ onward]
    if (edges != either).nnz:
        paths += [edges @ inverse @ edges.multiply(onward), edges.T.tocsr()]

    chosen = sum(strongest(m - m.multiply(edges), each) for m in (two, three)) + either - edges
    first, second = chosen.nonzero()
    if not len(first):
        return NearPairs(np.empty((2, 0), int), np.empty((0, 0), np.float32))
    counts = [m.sorted_indices()[first, second] for m in paths]
    sent, received = edges.sum(1), edges.sum(0)
    common, own, other = counts[2], degree[first], degree[second]
    columns = [*counts[:3], counts[0] / own, counts[1] / own, common / (own + other - common)]
    columns += [own, other, sent[first], received[second], sent[second], received[first]]
    columns += counts[3:] or [counts[0], np.zeros(len(first))]
    return NearPairs(np.stack([first, second]), np.log1p(np.stack(columns, 1), dtype=np.float32))


def strongest(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """The largest `count` positive entries of each row."""
    entries = sparse.coo_array(matrix)
    positive = entries.data > 0
    row, column, data = entries.row[positive], entries.col[positive], entries.data[positive]
    kept = rank_within(row, data) < count
    return sparse.csr_array((data[kept], (row[kept], column[kept])), shape=matrix.shape)


def rank_within(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """0 for the largest of each group's values, which are not negative."""
    # The bits of such floats sort as they do, so one sort of integers orders by both.
    bits = values.astype(np.float32).view(np.uint32)
    order = np.argsort(groups.astype(np.int64) << 32 | ~bits, kind="stable")
    sizes = np.bincount(groups)
    ranks = np.empty(len(order), int)
    ranks[order] = np.arange(len(order)) - (sizes.cumsum() - sizes).repeat(sizes)
    return ranks


def _off_diagonal(matrix: sparse.csr_array) -> sparse.csr_array:
    return matrix - sparse.diags_array(matrix.diagonal())
