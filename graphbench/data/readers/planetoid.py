"""Planetoid's pickles of Cora and CiteSeer, with the public split."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import torch

from graphbench.data.network import UNLABELLED, Labels, Network
from graphbench.data.published import Published
from graphbench.data.readers.pickles import unpickle

ALLOWED = {
    ("numpy.core.multiarray", "_reconstruct"): np.empty(0).__reduce__()[0],
    ("numpy", "ndarray"): np.ndarray,
    ("numpy", "dtype"): np.dtype,
    ("collections", "defaultdict"): defaultdict,
    ("__builtin__", "list"): list,
}
VALIDATION_NODES = 500


def read(entry: Published) -> Network:
    from scipy import sparse

    parts = ("allx", "tx", "y", "ally", "ty", "graph")
    paths = [entry.fetch(f"{entry.graph}.{part}") for part in parts]
    allowed = ALLOWED | {("scipy.sparse.csr", "csr_matrix"): sparse.csr_matrix}
    allx, tx, y, ally, ty, lists = (unpickle(path, allowed) for path in paths)
    test = np.loadtxt(entry.fetch(f"{entry.graph}.test.index"), dtype=int)
    # The test rows follow that unsorted index, and 15 CiteSeer nodes are in neither part.
    described = torch.from_numpy(np.concatenate([np.arange(len(ally)), test]))
    attributes = torch.zeros(len(lists), allx.shape[1])
    attributes[described] = torch.from_numpy(sparse.vstack([allx, tx]).toarray()).float()
    labels = torch.full((len(lists),), UNLABELLED)
    labels[described] = torch.from_numpy(np.vstack([ally, ty]).argmax(1))

    first = np.repeat(list(lists), list(map(len, lists.values())))
    network = Network.from_edges(
        entry.name,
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
