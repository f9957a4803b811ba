"""Random graphs."""

import random
from collections import deque
from typing import Any

import numpy as np

from graphbench.graph import Graph


def from_networkx(network: Any) -> Graph:
    """The structure of a networkx graph whose nodes are 0..n-1."""
    edges = np.array(list(network.edges()), dtype=int).reshape(-1, 2)
    return Graph.from_edges(edges[:, 0], edges[:, 1], len(network))


def forest_fire(nodes: int, forward: float, backward: float, seed: int) -> Graph:
    """Leskovec, Kleinberg and Faloutsos's model (KDD 2005), with directions then dropped.

    A new node links to a random old one, and the fire spreads from each node that it reaches to
    geometrically many of those it cites (ratio `forward`) and that cite it (ratio `backward`).
    """
    rng = random.Random(seed)
    cites: list[list[int]] = [[] for _ in range(nodes)]
    cited_by: list[list[int]] = [[] for _ in range(nodes)]
    for new in range(1, nodes):
        burning = deque([rng.randrange(new)])
        burnt = dict.fromkeys(burning)
        while burning:
            node = burning.popleft()
            for links, ratio in ((cites[node], forward), (cited_by[node], backward)):
                fresh = [other for other in links if other not in burnt]
                while fresh and rng.random() < ratio:
                    burning.append(fresh.pop(rng.randrange(len(fresh))))
                    burnt[burning[-1]] = None
        cites[new] = list(burnt)
        for node in burnt:
            cited_by[node].append(new)
    first = np.repeat(np.arange(nodes), [len(links) for links in cites])
    return Graph.from_edges(first, [node for links in cites for node in links], nodes)


def barabasi_albert(nodes: int, links: int, seed: int) -> Graph:
    import networkx as nx

    return from_networkx(nx.barabasi_albert_graph(nodes, links, seed=seed))
