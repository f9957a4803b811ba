"""The independent cascade model (Kempe, Kleinberg and Tardos, KDD 2003).

With one probability on an undirected graph, a cascade reaches exactly the components of its seeds
in the graph that keeps each edge with that probability. So one draw serves every set of seeds.
"""

import numpy as np
import torch
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from graphbench.graph.graph import Graph


def epidemic_threshold(graph: Graph) -> float:
    """The probability at which large cascades begin, by the configuration model."""
    degree = graph.degree.double()
    return min(1.0, float(degree.sum() / (degree * (degree - 1)).sum().clamp(min=1)))


class Cascades:
    def __init__(self, graph: Graph, probability: float, simulations: int) -> None:
        n, edges = graph.num_nodes, graph.edges.cpu().numpy()
        self.component = np.empty((simulations, n), dtype=np.int32)
        self.sizes = np.zeros_like(self.component)  # by component
        for component, sizes in zip(self.component, self.sizes, strict=True):
            live = edges[:, (torch.rand(edges.shape[1]) < probability).numpy()]
            matrix = coo_array((np.ones(live.shape[1]), tuple(live)), shape=(n, n))
            count, component[:] = connected_components(matrix, directed=False)
            sizes[:count] = np.bincount(component)

    def alone(self) -> np.ndarray:
        """Each node's expected spread as the only seed."""
        return np.take_along_axis(self.sizes, self.component, 1).mean(0)

    def spread(self, seeds: np.ndarray) -> float:
        """The expected number of nodes that the seeds reach, themselves included."""
        rows = zip(self.component, self.sizes, strict=True)
        return float(
            np.mean([sizes[np.unique(component[seeds])].sum() for component, sizes in rows])
        )

    def greedy(self, count: int) -> np.ndarray:
        """Each next seed adds the most to the spread."""
        gains = np.take_along_axis(self.sizes, self.component, 1)
        seeds: list[int] = []
        for _ in range(count):
            total = gains.sum(0)
            total[seeds] = -1
            seeds.append(int(total.argmax()))
            gains[self.component == self.component[:, seeds[-1:]]] = 0
        return np.array(seeds)
