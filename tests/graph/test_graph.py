import networkx as nx
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from graphbench.graph import Graph, SparseRows, dense
from graphbench.graph.centrality import betweenness
from graphbench.graph.propagation import pool, smooth, with_loops
from graphbench.graph.rows import compact, drop_values, scale_columns
from graphbench.objectives.augmentations import mask_nodes
from tests.helpers import graph_of, graphs, matrix_of, to_networkx


def test_loops_repeats_and_directions_are_dropped_and_isolated_nodes_kept():
    graph = graph_of([(0, 1), (1, 0), (0, 1), (2, 2)], nodes=4)
    assert graph.edges.T.tolist() == [[0, 1]]
    assert graph.degree.tolist() == [1, 1, 0, 0]


@given(st.lists(graphs(), min_size=2, max_size=4))
def test_select_undoes_union(members):
    union = Graph.union(members)
    order = torch.arange(len(members)).flip(0)
    assert union.select(order)[0].digest == Graph.union(members[::-1]).digest
    ones = torch.ones(union.num_nodes, 1)
    assert pool(union, ones, "sum").flatten().tolist() == [each.num_nodes for each in members]


@given(graphs())
def test_without_removes_both_directions(graph):
    removed = graph.edges[:, ::2]
    expected = matrix_of(graph.adjacency)
    expected[removed[0], removed[1]] = expected[removed[1], removed[0]] = 0
    assert_close(matrix_of(graph.without(removed.flip(0)).adjacency), expected)


@given(graphs())
def test_smooth_is_the_normalised_adjacency_with_loops(graph):
    eye = torch.eye(graph.num_nodes).double()
    looped = matrix_of(graph.adjacency) + eye
    assert with_loops(graph).senders.tolist() == looped.nonzero()[:, 1].tolist()
    scale = looped.sum(1).rsqrt()
    assert_close(smooth(graph, eye), scale[:, None] * looped * scale)


@given(graphs())
def test_betweenness_matches_networkx(graph):
    expected = nx.betweenness_centrality(to_networkx(graph), normalized=False)
    assert betweenness(graph).tolist() == pytest.approx(list(expected.values()))


def test_sparse_rows_act_like_the_dense_matrix():
    matrix = torch.randn(20, 300) * (torch.rand(20, 300) < 0.03)
    order, chosen = torch.randint(20, (25,)), torch.rand(25) < 0.4
    token, scale, weight = torch.randn(300), torch.rand(300), torch.randn(300, 5)
    assert isinstance(compact(matrix), SparseRows)
    sparse, plain = (
        mask_nodes(scale_columns(x, scale)[order], chosen, token)[order]
        for x in (compact(matrix), matrix)
    )
    assert_close(dense(sparse), plain)
    assert_close(sparse @ weight, plain @ weight, atol=1e-4, rtol=1e-4)


def test_dropout_hides_its_rate_and_keeps_the_mean():
    ones = torch.ones(100_001)
    assert drop_values(ones, 0) is ones
    dropped = drop_values(ones, 0.1)
    assert (dropped == 0).float().mean() == pytest.approx(0.1, abs=0.004)
    assert dropped.mean() == pytest.approx(1, abs=0.005)
