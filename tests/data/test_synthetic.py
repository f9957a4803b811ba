import networkx as nx
import numpy as np
import pytest
import torch

from graphbench.data import Labels
from graphbench.data.synthetic import Synthetic
from tests.helpers import to_networkx

DATA = Synthetic(source="forest-fire", target="forest-fire", graphs=40, nodes=100)


def members(graph):
    return [graph.select(torch.tensor([index]))[0] for index in range(graph.num_members)]


@pytest.mark.parametrize(
    ("family", "edges", "clustering", "largest_degree", "leaves"),
    [("forest-fire", 132.3, 0.238, 12.2, 35.2), ("barabasi-albert", 196, 0.134, 26.5, 0.05)],
)
def test_the_graphs_match_the_released_ones(family, edges, clustering, largest_degree, leaves):
    graphs = members(DATA.load(family).graph)
    assert [graph.num_nodes for graph in graphs] == [100] * 40
    networks = list(map(to_networkx, graphs))
    assert all(map(nx.is_connected, networks))
    assert np.mean([graph.num_edges for graph in graphs]) == pytest.approx(edges, rel=0.02)
    assert np.mean(list(map(nx.average_clustering, networks))) == pytest.approx(
        clustering, abs=0.02
    )
    assert np.mean([int(g.degree.max()) for g in graphs]) == pytest.approx(largest_degree, rel=0.1)
    assert np.mean([int((g.degree == 1).sum()) for g in graphs]) == pytest.approx(leaves, abs=2)


def test_each_seed_has_its_own_source_which_is_never_a_target():
    sources = [DATA.sources(seed)[0].graph.digest for seed in range(3)]
    assert len(set(sources)) == 3
    for seed, source in enumerate(sources):
        targets = [graph.digest for graph in members(DATA.targets(seed)[0].graph)]
        assert len(targets) == 39
        assert source not in targets


def test_equal_values_share_a_quartile():
    assert Labels.from_quantiles(torch.tensor([0, 9, 0, 0, 5, 7, 3, 8]), 4).values.tolist() == [
        0,
        3,
        0,
        0,
        2,
        2,
        1,
        3,
    ]
