"""Generated collections for ID-GNN's tasks, with clustering that varies from graph to graph."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated

import networkx as nx
from annotated_types import Ge

from graphbench.data.dataset import NamedDataset
from graphbench.data.generators import from_networkx
from graphbench.data.network import Network
from graphbench.graph import Graph
from graphbench.ranges import Count

FAMILIES = {
    "scale-free": lambda n, rng: nx.powerlaw_cluster_graph(
        n, rng.choice([2, 3]), rng.random(), rng
    ),
    "small-world": lambda n, rng: nx.watts_strogatz_graph(
        n, rng.choice([4, 6]), rng.random() / 2, rng
    ),
}
# With four neighbours a node, and parameters that give about this mean clustering.
SPARSE = {
    "scale-free": lambda n, c, rng: nx.powerlaw_cluster_graph(n, 2, max(c - 0.12, 0) / 0.6, rng),
    "small-world": lambda n, c, rng: nx.watts_strogatz_graph(n, 4, 1 - (2 * c) ** (1 / 3), rng),
}


@dataclass(kw_only=True)
class PropertySets(NamedDataset):
    graphs: Count
    nodes: Annotated[int, Ge(8)]
    sparse: bool = False

    def names(self) -> Sequence[str]:
        return list(FAMILIES)

    def load(self, name: str) -> Network:
        return _generate(name, self.graphs, self.nodes, self.sparse)


@cache
def _generate(name: str, graphs: int, nodes: int, sparse: bool) -> Network:
    rng = random.Random(name)
    members = [
        SPARSE[name](nodes, rng.random() / 2, rng) if sparse else FAMILIES[name](nodes, rng)
        for _ in range(graphs)
    ]
    return Network(name, Graph.union(list(map(from_networkx, members))))
