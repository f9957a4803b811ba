"""Weisfeiler-Lehman colour refinement and its subtree kernel, vectorised by hashing.

A colour is a 64-bit hash, so one neighbourhood has one colour in every graph with no dictionary.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from graphbench.graph import Graph, Rows, dense

MOST_TIE_BREAKS = 16


def scramble(values: np.ndarray) -> np.ndarray:
    """The finaliser of splitmix64: a fixed permutation of the 64-bit integers."""
    values = values.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> 27)) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> 31)


def sum_runs(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Sums wrap around, which keeps them exact and independent of order."""
    running = np.zeros(len(values) + 1, dtype=np.uint64)
    np.cumsum(values, out=running[1:])
    return np.diff(running[offsets])


def _around(graph: Graph, hashes: np.ndarray) -> np.ndarray:
    adjacency = graph.adjacency
    return sum_runs(hashes[adjacency.senders.cpu().numpy()], adjacency.offsets.cpu().numpy())


def colours_of(x: Rows) -> np.ndarray:
    """Equal rows get equal colours."""
    values = dense(x).detach().float().cpu().numpy()
    row, column = np.divmod(np.flatnonzero(values != 0), values.shape[1])
    entries = scramble(scramble(column) + values[row, column].view(np.uint32))
    return sum_runs(entries, np.searchsorted(row, np.arange(len(values) + 1)))


def refine(graph: Graph, colours: np.ndarray) -> np.ndarray:
    """One round: the new colour stands for the old one and the multiset around it."""
    return scramble(scramble(_around(graph, scramble(colours))) + colours)


def rounds(graph: Graph, colours: np.ndarray, depth: int) -> np.ndarray:
    """[nodes, depth + 1]"""
    found = [colours]
    for _ in range(depth):
        found.append(refine(graph, found[-1]))
    return np.stack(found, axis=1)


def stable_colours(graph: Graph) -> Tensor:
    """Each node's class once refinement has converged. No class spans two member graphs."""
    colours, count = graph.member_of.cpu().numpy().astype(np.uint64), 0
    while True:
        distinct, classes = np.unique(colours, return_inverse=True)
        if len(distinct) == count:
            return torch.from_numpy(classes)
        colours, count = refine(graph, colours), len(distinct)


def canonical_order(graph: Graph, colours: np.ndarray) -> Tensor:
    """The nodes, member by member, in an order that all but never depends on their numbering.

    Nodes of one colour are told apart by marking one and refining again. Twins need no marking,
    since exchanging them changes nothing.
    """
    member = graph.member_of.cpu().numpy()
    identity = scramble(np.arange(graph.num_nodes))
    neighbourhood = _around(graph, identity)
    for _ in range(MOST_TIE_BREAKS):
        colours = rounds(graph, colours, 4)[:, -1]
        order = np.lexsort((colours, member))
        one, other = order[:-1], order[1:]
        apart = neighbourhood[one] - neighbourhood[other]
        twins = (apart == 0) | (apart == identity[other] - identity[one])
        tied = one[(colours[one] == colours[other]) & (member[one] == member[other]) & ~twins]
        if not len(tied):
            break
        colours[tied[np.unique(member[tied], return_index=True)[1]]] += np.uint64(1)
    return torch.from_numpy(order).to(graph.device)


def subtree_counts(graph: Graph, x: Rows, depth: int) -> tuple[np.ndarray, Any]:
    """The colours of all rounds, sorted, and a sparse [nodes, colours] matrix of who has which."""
    from scipy.sparse import csr_array

    coloured = rounds(graph, colours_of(x), depth)
    colours, column = np.unique(coloured, return_inverse=True)
    offsets = np.arange(graph.num_nodes + 1) * (depth + 1)
    entries = (np.ones(coloured.size, dtype=np.float32), column.ravel(), offsets)
    return colours, csr_array(entries, shape=(graph.num_nodes, len(colours)))
