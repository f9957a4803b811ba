"""A generated corpus of many graph families and densities, to pre-train on with no download."""

import random
from functools import cache

import networkx as nx
import numpy as np

from graphbench.data import generators
from graphbench.data.network import Network
from graphbench.graph import Graph

GRAPHS_A_FAMILY = 4


def _heavy_tailed(nodes: int, rng: random.Random) -> Graph:
    """Chung and Lu's model: a dense core and a sparse fringe, as in transport or word networks."""
    draws = np.random.default_rng(rng.getrandbits(32))
    weights = draws.lognormal(0, rng.uniform(0.8, 1.6), nodes)
    first, second = draws.choice(
        nodes, (2, nodes * rng.choice([2, 5, 12, 25])), p=weights / weights.sum()
    )
    return Graph.from_edges(first, second, nodes)


FAMILIES = (
    _heavy_tailed,
    lambda n, rng: generators.barabasi_albert(n, rng.choice([1, 2, 4, 8]), rng.getrandbits(32)),
    lambda n, rng: generators.forest_fire(n, rng.uniform(0.2, 0.5), 0.2, rng.getrandbits(32)),
    lambda n, rng: generators.from_networkx(
        nx.powerlaw_cluster_graph(n, rng.choice([2, 5, 10]), 0.7, rng)
    ),
    lambda n, rng: generators.from_networkx(
        nx.watts_strogatz_graph(n, rng.choice([4, 10]), rng.random(), rng)
    ),
)


@cache
def mixture() -> Network:
    rng = random.Random(0)
    members = [make(rng.randint(80, 400), rng) for make in FAMILIES for _ in range(GRAPHS_A_FAMILY)]
    return Network("mixture", Graph.union(members))
