"""Cora and CiteSeer with the public split (Sen et al., 2008; Yang et al., ICML 2016)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import torch
from scipy import sparse

from graphbench.data.dataset import NamedDataset
from graphbench.data.download import fetch
from graphbench.data.network import UNLABELLED, Labels, Network
from graphbench.data.pickles import unpickle

ALLOWED = {
    ("scipy.sparse.csr", "csr_matrix"): sparse.csr_matrix,
    ("numpy.core.multiarray", "_reconstruct"): np.empty(0).__reduce__()[0],
    ("numpy", "ndarray"): np.ndarray,
    ("numpy", "dtype"): np.dtype,
    ("collections", "defaultdict"): defaultdict,
    ("__builtin__", "list"): list,
}
VALIDATION_NODES = 500


class Citation(NamedDataset):
    def names(self) -> Sequence[str]:
        return ("cora", "citeseer")

    def load(self, name: str) -> Network:
        return _read(name)


@cache
def _read(name: str) -> Network:
    parts = ("allx", "tx", "y", "ally", "ty", "graph")
    allx, tx, y, ally, ty, lists = (unpickle(f"planetoid/ind.{name}.{p}", ALLOWED) for p in parts)
    test = np.loadtxt(fetch(f"planetoid/ind.{name}.test.index"), dtype=int)
    # The test rows follow that unsorted index, and 15 CiteSeer nodes are in neither part.
    described = torch.from_numpy(np.concatenate([np.arange(len(ally)), test]))
    attributes = torch.zeros(len(lists), allx.shape[1])
    attributes[described] = torch.from_numpy(sparse.vstack([allx, tx]).toarray()).float()
    labels = torch.full((len(lists),), UNLABELLED)
    labels[described] = torch.from_numpy(np.vstack([ally, ty]).argmax(1))

    first = np.repeat(list(lists), list(map(len, lists.values())))
    network = Network.from_edges(
        name,
        first,
        np.concatenate(list(lists.values())),
        len(lists),
        attributes=attributes,
        labels=Labels(labels, tuple(map(str, range(y.shape[1])))),
        public_split=(
            torch.arange(len(y)),
            torch.arange(len(y), len(y) + VALIDATION_NODES),
            torch.from_numpy(np.sort(test)),
        ),
    )
    # The file lists each edge from both of its ends.
    return replace(network, duplicates=network.duplicates - network.graph.num_edges)
