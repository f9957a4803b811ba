"""The edge lists and label tables of struc2vec, with the nodes in the order of their ids."""

import numpy as np

from graphbench.data.network import Labels, Network
from graphbench.data.published import Published


def read(entry: Published) -> Network:
    edges = np.loadtxt(entry.fetch(entry.graph), dtype=int)
    table = np.loadtxt(entry.fetch(entry.labels), dtype=int, skiprows=1)
    ids, classes = table[table[:, 0].argsort()].T
    first, second = np.searchsorted(ids, edges.T)
    names = ids.astype(str).astype(object)
    return Network.from_edges(
        entry.name, first, second, len(ids), ids=names, labels=Labels.from_values(classes)
    )
