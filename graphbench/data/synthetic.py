"""EGI's synthetic study: forest-fire (F) and Barabási-Albert (B) graphs, generated on the spot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import torch

from graphbench.data import generators
from graphbench.data.dataset import NamedDataset
from graphbench.data.network import Labels, Network
from graphbench.graph import Graph
from graphbench.graph.centrality import betweenness
from graphbench.ranges import TwoOrMore, as_list

# The burning ratios give the edge count and clustering of the graphs that the authors released.
FAMILIES = {
    "forest-fire": lambda nodes, seed: generators.forest_fire(nodes, 0.22, 0.075, seed),
    "barabasi-albert": lambda nodes, seed: generators.barabasi_albert(nodes, 2, seed),
}
QUARTILES = ("1", "2", "3", "4")


@dataclass(kw_only=True)
class Synthetic(NamedDataset):
    """Seed s pre-trains on graph s of the source family and scores the target's other graphs.

    A node's label is the quartile of its betweenness within its own graph.
    """

    graphs: TwoOrMore
    nodes: TwoOrMore

    def names(self) -> Sequence[str]:
        return tuple(FAMILIES)

    def load(self, name: str) -> Network:
        return _family(name, self.graphs, max(self.nodes, 3))

    def sources(self, seed: int) -> list[Network]:
        chosen = torch.tensor([seed % self.graphs])
        return [
            Network(family.name, family.graph.select(chosen)[0]) for family in super().sources(seed)
        ]

    def targets(self, seed: int) -> list[Network]:
        return [_all_but(self.load(name), seed % self.graphs) for name in as_list(self.target)]


@cache
def _family(name: str, graphs: int, nodes: int) -> Network:
    members = [FAMILIES[name](nodes, seed) for seed in range(graphs)]
    labels = torch.cat([Labels.from_quantiles(betweenness(member), 4).values for member in members])
    return Network(name, Graph.union(members), Labels(labels, QUARTILES))


@lru_cache(maxsize=64)
def _all_but(family: Network, left_out: int) -> Network:
    members = torch.arange(family.graph.num_members)
    graph, nodes = family.graph.select(members[members != left_out])
    assert family.labels is not None
    return replace(family, graph=graph, labels=Labels(family.labels.values[nodes], QUARTILES))
