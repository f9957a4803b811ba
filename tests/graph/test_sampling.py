from collections import Counter

import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from graphbench.graph.sampling import sample_ego_trees, sample_neighbours
from tests.helpers import graph_of, graphs, path_graph, to_networkx


def edges_of(tree, centres, ego):
    edges, parents = [], centres[ego, None]
    for hop in tree:
        for parent, nodes, present in zip(parents, hop.nodes[ego], hop.present[ego], strict=True):
            edges += [(int(parent), node) for node in nodes[present].tolist()]
        parents = hop.nodes[ego].flatten()
    return edges


@given(graphs(), st.integers(1, 5))
def test_samples_are_distinct_neighbours_and_as_many_as_there_can_be(graph, fanout):
    network = to_networkx(graph)
    picked, filled = sample_neighbours(graph.adjacency, graph.all_nodes, fanout)
    for node in network:
        found = picked[node][filled[node]].tolist()
        assert len(found) == len(set(found)) == min(fanout, network.degree[node])
        assert set(found) <= set(network[node])


def test_every_subset_is_equally_likely():
    star = graph_of([(0, leaf) for leaf in range(1, 7)])
    picked, _ = sample_neighbours(star.adjacency, torch.zeros(20_000, dtype=torch.long), 3)
    counts = Counter(map(frozenset, picked.tolist()))
    assert len(counts) == 20
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_the_papers_order_on_a_path():
    centres = torch.tensor([0])
    tree = sample_ego_trees(path_graph(4).adjacency, centres, hops=2, fanout=5, outward=True)
    assert edges_of(tree, centres, 0) == [(0, 1), (1, 2)]


@given(graphs(largest=5), st.integers(1, 4))
def test_with_room_for_all_each_ego_graph_is_its_own_centres_walks(graph, hops):
    network = to_networkx(graph)
    tree = sample_ego_trees(graph.adjacency, graph.all_nodes, hops, fanout=4)
    for centre in network:
        expected, frontier = [], [centre]
        for _ in range(hops):
            step = [(node, other) for node in frontier for other in sorted(network[node])]
            expected, frontier = expected + step, [other for _, other in step]
        assert edges_of(tree, graph.all_nodes, centre) == expected
