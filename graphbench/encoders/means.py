"""Inputs beside their neighbour means, which is what GADBench (Tang et al., 2023) gives trees."""

import numpy as np
import torch
from torch import Tensor

from graphbench.encoders.base import Encoder
from graphbench.graph import Graph, Rows, dense
from graphbench.graph.propagation import Reduction, neighbours
from graphbench.graph.rows import to_scipy
from graphbench.randomness import draw_seed
from graphbench.ranges import Count

# Of more inputs than this, the densest are kept and the rest become their leading components.
WIDEST, KEPT, COMPONENTS = 256, 96, 64


class Means(Encoder):
    trainable = False
    projection: Tensor | None

    def __init__(self, in_width: int, *, hops: Count, pooling: Reduction) -> None:
        own = in_width if in_width <= WIDEST else KEPT + COMPONENTS
        super().__init__(in_width, own * (hops + 1))
        self.hops, self.pooling, self.own_width = hops, pooling, own
        self.register_buffer("projection", torch.zeros(in_width, own) if own < in_width else None)

    def fit(self, graph: Graph, x: Rows) -> None:
        if self.projection is None:
            return
        from sklearn.utils.extmath import randomized_svd

        matrix = to_scipy(x)
        order = np.asarray((matrix != 0).sum(0)).ravel().argsort(kind="stable")
        rest, kept = order[:-KEPT], order[-KEPT:]
        components = randomized_svd(
            matrix[:, rest], COMPONENTS, transpose=False, random_state=draw_seed()
        )[2]
        projection = np.zeros(self.projection.shape, np.float32)
        projection[kept, np.arange(KEPT)] = 1
        projection[rest, KEPT : KEPT + len(components)] = components.T
        self.projection.copy_(torch.from_numpy(projection))

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        parts = [dense(x) if self.projection is None else x @ self.projection]
        for _ in range(self.hops or 0):
            parts.append(neighbours(graph, parts[-1], "mean"))
        return torch.cat(parts, dim=1)
