"""The air-traffic networks of struc2vec (Ribeiro, Saverese and Figueiredo, KDD 2017).

A node's label is the quartile of its airport's activity.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from graphbench.data.dataset import NamedDataset
from graphbench.data.download import fetch
from graphbench.data.network import Labels, Network


class Airport(NamedDataset):
    def names(self) -> Sequence[str]:
        return ("europe", "usa", "brazil")

    def load(self, name: str) -> Network:
        return _read(name)


@cache
def _read(name: str) -> Network:
    edges = np.loadtxt(fetch(f"airport/{name}-airports.edgelist"), dtype=int)
    table = np.loadtxt(fetch(f"airport/labels-{name}-airports.txt"), dtype=int, skiprows=1)
    ids, classes = table[table[:, 0].argsort()].T
    first, second = np.searchsorted(ids, edges.T)
    names = ids.astype(str).astype(object)
    return Network.from_edges(
        name, first, second, len(ids), ids=names, labels=Labels.from_values(classes)
    )
