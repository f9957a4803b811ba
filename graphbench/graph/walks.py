"""Counting walks by sparse products, a block of rows at a time. No power of A is ever held."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.graph.graph import Graph
from graphbench.graph.kernels import aggregate_max
from graphbench.graph.propagation import with_loops

BLOCK_WORK = 2e7  # multiplications in one block's product, which bounds its memory
MAX_WALK_WORK = 2e10
HUB_FACTOR = 0.25  # a hub's squared degree is over this share of all the entries
MAX_EXACT_REACH_WORK = 3e8
REACH_SKETCHES = 64


def _row_blocks(work: np.ndarray) -> Iterator[slice]:
    block = np.cumsum(work) // BLOCK_WORK
    cuts = [0, *(np.flatnonzero(np.diff(block)) + 1), len(work)]
    return (slice(*ends) for ends in pairwise(cuts))


def triangles(graph: Graph) -> Tensor:
    """Through each node. Edges point to the higher degree, which keeps hubs cheap."""

    def count() -> Tensor:
        adjacency = graph.adjacency
        rank = graph.degree * graph.num_nodes + graph.all_nodes
        upward = rank[adjacency.receivers] < rank[adjacency.senders]
        up = graph.keep_entries(upward, symmetric=False).adjacency.to_scipy()
        down, fan = up.T.tocsr(), np.diff(up.indptr)
        total = np.zeros(graph.num_nodes)
        for rows in _row_blocks(up @ fan + down @ fan):
            lowest_and_highest = (up[rows] @ up).multiply(up[rows])
            total[rows] += lowest_and_highest.sum(1) + (down[rows] @ up).multiply(up[rows]).sum(1)
            total += lowest_and_highest.sum(0)
        return torch.from_numpy(total).to(graph.device)

    return graph.cached("triangles", count)


def closed_walks(graph: Graph, longest: int, setting: str) -> Tensor:
    """[nodes, longest - 1]: the diagonals of A^2 ... A^longest. `setting` names `longest`."""
    short = torch.stack([graph.degree.double(), 2 * triangles(graph)], dim=1)[:, : longest - 1]
    if longest <= 3:
        return short
    matrix = graph.adjacency.to_scipy()
    if longest == 4:
        return torch.cat([short, _of_length_four(graph, matrix, setting)], dim=1)
    return torch.cat([short, _diagonals(graph, matrix, range(4, longest + 1), setting)], dim=1)


def return_probabilities(graph: Graph, longest: int, setting: str) -> Tensor:
    """The same diagonals of D^-1/2 (A + I) D^-1/2, which lie between 0 and 1."""
    looped = with_loops(graph).to_scipy()
    scale = looped.sum(1) ** -0.5
    matrix = (looped * scale[:, None] * scale).tocsr()
    return _diagonals(graph, matrix, range(2, longest + 1), setting)


def _blocks_within_limit(work: np.ndarray, lengths: range, setting: str) -> Iterator[slice]:
    if work.sum() > MAX_WALK_WORK:
        raise GraphbenchError(
            f"counting closed walks of length {lengths[-1]} would take {work.sum():.0e} "
            f"operations on this graph; the limit is {MAX_WALK_WORK:.0e}. "
            f"{setting}=3 works at any size"
            + (" with encoder.id_scale=log." if lengths[0] == 2 else ".")
        )
    return _row_blocks(work)


def _of_length_four(graph: Graph, matrix: Any, setting: str) -> Tensor:
    """The squared length of each row of A^2, which is L L' + H H' for the hubs' columns H.

    A hub costs the square of its degree in the first form, and at most one pass over the edges in
    the second.
    """
    degree = np.diff(matrix.indptr).astype(float)
    is_hub = degree**2 > HUB_FACTOR * matrix.nnz
    light, hubs = matrix[:, ~is_hub], matrix[:, is_hub]
    back = light.T.tocsr()
    through, among = back @ hubs, hubs.T @ hubs
    entries = graph.member_entries[graph.member_of].cpu().numpy()
    work = np.minimum(light @ degree[~is_hub], entries) + is_hub.sum()
    counts = np.zeros((graph.num_nodes, 1))
    for rows in _blocks_within_limit(work, range(4, 5), setting):
        crossed = 2 * light[rows] @ through + hubs[rows] @ among
        counts[rows, 0] = (light[rows] @ back).power(2).sum(1) + crossed.multiply(hubs[rows]).sum(1)
    return torch.from_numpy(counts).to(graph.device)


def _diagonals(graph: Graph, matrix: Any, lengths: range, setting: str) -> Tensor:
    """Of these powers of a symmetric matrix."""
    longest, pattern = lengths[-1], matrix.sign()
    half, entries = (longest + 1) // 2, graph.member_entries[graph.member_of].cpu().numpy()
    walks, work = np.ones(graph.num_nodes), np.zeros(graph.num_nodes)
    for _ in range(half):
        walks = pattern @ walks
        work += np.minimum(walks, entries)
    found = np.zeros((graph.num_nodes, len(lengths)))
    for rows in _blocks_within_limit(work, lengths, setting):
        power = {1: matrix[rows]}
        for k in range(2, half + 1):
            power[k] = power[k - 1] @ matrix
        for column, k in enumerate(lengths):
            found[rows, column] = power[k // 2].multiply(power[(k + 1) // 2]).sum(1)
    return torch.from_numpy(found).to(graph.device)


def two_hop_reach(graph: Graph) -> Tensor:
    """How many other nodes lie within two hops; estimated to about 13% where hubs make it dear."""
    looped = with_loops(graph)
    matrix = looped.to_scipy(torch.ones(len(looped.senders), dtype=torch.bool))
    work = matrix @ np.diff(matrix.indptr)
    if work.sum() <= MAX_EXACT_REACH_WORK:
        counts = [np.diff((matrix[rows] @ matrix).indptr) for rows in _row_blocks(work)]
        return torch.from_numpy(np.concatenate(counts) - 1).to(graph.device).double()
    # The least of n exponential variables has mean 1 / n (Cohen's size estimator).
    generator, total = (
        torch.Generator().manual_seed(0),
        torch.zeros(graph.num_nodes, device=graph.device),
    )
    for _ in range(REACH_SKETCHES // 16):
        draws = torch.empty(graph.num_nodes, 16).exponential_(generator=generator).to(graph.device)
        total -= aggregate_max(looped, aggregate_max(looped, -draws)).sum(1)
    return ((REACH_SKETCHES - 1) / total - 1).double().maximum(graph.degree)
