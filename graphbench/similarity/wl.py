"""Weisfeiler-Lehman colour refinement, vectorised by hashing."""

import numpy as np
import torch
from torch import Tensor

from graphbench.graph import Graph


def scramble(values: np.ndarray) -> np.ndarray:
    """The finaliser of splitmix64: a fixed permutation of the 64-bit integers."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> 27)) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> 31)


def refine(graph: Graph, colours: np.ndarray) -> np.ndarray:
    """One round. A 64-bit colour hashes the old one and the multiset around it.

    The same neighbourhood gets the same colour in every graph, with no shared dictionary.
    """
    offsets, senders = graph.adjacency.offsets.cpu().numpy(), graph.adjacency.senders.cpu().numpy()
    running = np.zeros(len(senders) + 1, dtype=np.uint64)
    np.cumsum(scramble(colours)[senders], out=running[1:])
    return scramble(scramble(np.diff(running[offsets])) + colours)


def stable_colours(graph: Graph) -> Tensor:
    """Each node's class once refinement has converged. No class spans two member graphs."""
    colours, count = graph.member_of.cpu().numpy().astype(np.uint64), 0
    while True:
        distinct, classes = np.unique(colours, return_inverse=True)
        if len(distinct) == count:
            return torch.from_numpy(classes)
        colours, count = refine(graph, colours), len(distinct)
