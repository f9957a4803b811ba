import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from graphbench.graph import Graph
from graphbench.similarity.ddgk.items import graph_items
from tests.helpers import graphs, model, random_graph, renumbered, to_networkx


@pytest.mark.parametrize("normalise", [False, True])
@pytest.mark.parametrize("depth", [1, 3])
def test_the_kernel_is_grakels(depth, normalise):
    grakel = pytest.importorskip("grakel")
    members = [random_graph(8 + seed, 12 + seed, seed) for seed in range(8)]
    labels = [torch.randint(3, (graph.num_nodes,)) for graph in members]
    theirs = [
        grakel.Graph(graph.adjacency.to_scipy().toarray(), dict(enumerate(tags.tolist())))
        for graph, tags in zip(members, labels, strict=True)
    ]
    oracle = grakel.WeisfeilerLehman(n_iter=depth, normalize=normalise)
    wl = model(
        "encoder=wl", "pretrain=none", f"encoder.depth={depth}", f"encoder.normalise={normalise}"
    ).encoder
    source, target = (
        (Graph.union(members[part]), torch.eye(3)[torch.cat(labels[part])])
        for part in (slice(5), slice(5, 8))
    )
    wl.fit(*source)
    np.testing.assert_allclose(
        wl.graphs(*source) @ wl.graphs(*source).T, oracle.fit_transform(theirs[:5]), rtol=1e-5
    )
    np.testing.assert_allclose(
        wl.graphs(*target) @ wl.graphs(*source).T, oracle.transform(theirs[5:]), rtol=1e-5
    )


def test_a_nodes_row_counts_its_neighbourhoods_colours():
    graph, x = random_graph(), torch.ones(30, 1)
    wl = model("encoder=wl", "pretrain=none", "encoder.depth=1", "encoder.normalise=false").encoder
    wl.fit(graph, x)
    z, network = wl.nodes(graph, x), to_networkx(graph)
    degrees = [[network.degree[u] for u in (v, *network[v])] for v in network]
    expected = [[len(a) * len(b) + sum(map(b.count, a)) for b in degrees] for a in degrees]
    assert (z @ z.T).tolist() == expected


@given(graphs(), st.integers(0, 99))
def test_renumbered_graphs_become_the_same_item(graph, seed):
    number = torch.from_numpy(np.random.default_rng(seed).permutation(graph.num_nodes))
    both = Graph.union([graph, renumbered(graph, number)])
    one, other = graph_items(both, torch.ones(both.num_nodes, 1))
    assert one.content == other.content
