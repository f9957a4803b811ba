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


@dataclass(kw_only=True)
class PropertySets(NamedDataset):
    graphs: Count
    nodes: Annotated[int, Ge(8)]

    def names(self) -> Sequence[str]:
        return list(FAMILIES)

    def load(self, name: str) -> Network:
        return _generate(name, self.graphs, self.nodes)


@cache
def _generate(name: str, graphs: int, nodes: int) -> Network:
    rng = random.Random(name)
    return Network(
        name, Graph.union([from_networkx(FAMILIES[name](nodes, rng)) for _ in range(graphs)])
    )
