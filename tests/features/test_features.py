from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from graphbench.data.generators import barabasi_albert, from_networkx
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph, spectrum, walks
from graphbench.graph.propagation import shifted_laplacian, smooth
from tests.helpers import graph_of, graphs, inputs, matrix_of, renumbered, to_networkx


def test_degree_is_capped_and_features_join_by_name():
    star = graph_of([(0, 1), (0, 2), (0, 3)], nodes=5)
    x = inputs(star, "features=[degree,log-degree,constant]", "features.degree.width=3")
    assert_close(
        x[[0, 1, 4]],
        torch.tensor([[1, 0, 0, 1, np.log(4)], [1, 0, 1, 0, np.log(2)], [1, 1, 0, 0, 0]]).float(),
    )


@given(st.lists(graphs(), min_size=1, max_size=2))
def test_the_profile_matches_networkx(members):
    rows = []
    for network in map(to_networkx, members):
        rank, core = nx.pagerank(network, tol=1e-12, max_iter=999), nx.core_number(network)
        for v in network:
            around = [network.degree[u] for u in network[v]] or [0]
            reach = len(nx.ego_graph(network, v, 2)) - 1
            own = [
                network.degree[v],
                rank[v] * len(network),
                core[v],
                nx.triangles(network, v),
                reach,
            ]
            others = [f(around) for f in (min, max, np.mean, sum, np.std)]
            rows.append([nx.clustering(network, v), *np.log1p(own + others)])
    union = Graph.union(members)
    np.testing.assert_allclose(inputs(union, "features=profile"), rows, atol=1e-5)
    np.testing.assert_allclose(
        inputs(union, "features=pagerank")[:, 0], np.log(np.expm1(rows)[:, 2]), atol=1e-5
    )


@given(graphs())
def test_walks_are_the_diagonals_of_powers(graph):
    expected = torch.stack(
        [matrix_of(graph.adjacency).matrix_power(k).diag() for k in range(2, 8)], 1
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(walks, "BLOCK_WORK", 10)
        assert_close(
            inputs(graph, "features=walks", "features.walks.length=7"), expected.log1p().float()
        )


def test_walks_on_a_hexagon_and_a_triangle():
    for size, cubed, normalised in ((6, 0, 7 / 27), (3, 2, 1 / 3)):
        cycle = from_networkx(nx.cycle_graph(size))
        assert walks.closed_walks(cycle, 3, "")[0].tolist() == [2, cubed]
        assert smooth(cycle, torch.eye(size)).matrix_power(3)[0, 0] == pytest.approx(normalised)


@given(graphs(smallest=3), st.sampled_from([0, 0.25, 2, 100]))
def test_walks_of_length_four_are_exact_whichever_nodes_count_as_hubs(graph, factor):
    with patch.object(walks, "HUB_FACTOR", factor):
        found = walks.closed_walks(graph, 4, "")[:, 2]
    assert found.tolist() == matrix_of(graph.adjacency).matrix_power(4).diagonal().tolist()


def test_walks_around_a_hub_that_the_plain_product_could_not_afford():
    leaves = 200_000
    star = Graph.from_edges(torch.zeros(leaves), torch.arange(1, leaves + 1), leaves + 1)
    assert walks.closed_walks(star, 4, "")[:2, 2].tolist() == [leaves**2, leaves]


def test_return_probabilities_are_diagonals_of_the_normalised_adjacency():
    graph = Graph.union([barabasi_albert(20, 2, 0), graph_of([(0, 1)], nodes=3)])
    matrix = smooth(graph, torch.eye(23).double())
    powers = torch.stack([matrix.matrix_power(k).diagonal() for k in range(2, 8)], dim=1)
    assert_close(walks.return_probabilities(graph, 7, ""), powers, atol=1e-6, rtol=0)


def test_the_estimate_of_two_hop_reach_is_close(monkeypatch):
    graph = barabasi_albert(2000, 3, 0)
    exact = walks.two_hop_reach(graph)
    monkeypatch.setattr(walks, "MAX_EXACT_REACH_WORK", 0)
    assert (walks.two_hop_reach(graph) / exact).log().abs().mean() < 0.15


def test_eigenvectors_belong_to_their_component_and_ignore_the_numbering():
    big, small = barabasi_albert(30, 3, 0), graph_of([(0, 1)], nodes=3)
    x = inputs(Graph.union([small, big]), "features=eigenvectors")
    assert_close(x[3:], inputs(big, "features=eigenvectors"))
    assert x[:3, 0].tolist() == [1, -1, 0]
    assert not x[:3, 1:].any()
    values = torch.linalg.eigvalsh(shifted_laplacian(big, torch.eye(30)))[1:9]
    assert_close(shifted_laplacian(big, x[3:]), x[3:] * values)
    number = torch.randperm(30)
    assert_close(inputs(renumbered(big, number), "features=eigenvectors")[number], x[3:])


def test_the_iterative_solver_agrees_and_repeats(monkeypatch):
    graph, cycle = barabasi_albert(200, 2, 0), from_networkx(nx.cycle_graph(100))
    exact = spectrum.eigenvectors(graph, 5, normalised=True)
    monkeypatch.setattr(spectrum, "LARGEST_DENSE", 10)
    assert_close(spectrum.eigenvectors(graph, 5, normalised=True), exact, atol=1e-3, rtol=0)
    assert torch.equal(*(spectrum.eigenvectors(cycle, 5, normalised=True) for _ in range(2)))


def test_random_inputs_are_fixed_for_a_graph_and_differ_between_graphs():
    first, again, other = (
        inputs(barabasi_albert(20, 2, seed), "features=random") for seed in (0, 0, 1)
    )
    assert torch.equal(first, again)
    assert not torch.equal(first, other)


def test_attributes_are_scaled_or_their_absence_explained():
    graph = Graph.from_edges([0], [1], 2, attributes=torch.tensor([[1.0, 3], [0, 0]]))
    assert inputs(graph, "features=attributes", "features.attributes.scaling=rows").tolist() == [
        [0.25, 0.75],
        [0, 0],
    ]
    assert inputs(graph, "features=precomputed").tolist() == [[1, 3], [0, 0]]
    with pytest.raises(GraphbenchError, match=r"data\.attributes"):
        inputs(graph_of([(0, 1)]), "features=attributes")
