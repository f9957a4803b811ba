from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import torch

from graphbench.data import Labels
from graphbench.graph import Graph
from graphbench.tasks.kinds import kind_of
from graphbench.transfer.blend.known import Known
from graphbench.transfer.blend.scene import Scene
from graphbench.transfer.blend.views.collective import Collective, through

NODES, KNOWN = 5000, 2500


def graph_of(network, x=None):
    return Graph.from_edges(*np.array(network.edges).T, len(network), attributes=x)


def test_the_paths_features_are_sums_over_walks():
    network = nx.gnm_random_graph(12, 24, seed=0)
    x, given = torch.randn(12, 2), torch.randn(12, 3)
    wanted = torch.zeros(12, 3, 3)
    for start in network:
        for middle in network[start]:
            for end in set(network[middle]) - {start}:
                gate = torch.cat([torch.ones(1), x[middle]])
                chance = 1 / network.degree[start] / network.degree[middle]
                wanted[start] += chance * torch.outer(gate, given[end])
    found = through(Scene.of(graph_of(network), "nodes"), x, given)
    torch.testing.assert_close(found, wanted.flatten(1))


def test_it_learns_that_only_some_shared_neighbours_mean_a_shared_class():
    """Accounts share a device with their own class, and a shop with the other."""
    rng = np.random.default_rng(0)
    truth, is_device = rng.integers(2, size=NODES), rng.random(NODES) < 0.5
    sides, network = rng.integers(2, size=NODES), nx.empty_graph(NODES)
    hubs = np.arange(NODES - 1000, NODES)
    for node in range(NODES - 1000):
        fitting = hubs[(sides[hubs] == truth[node]) == is_device[hubs]]
        network.add_edges_from((node, hub) for hub in rng.choice(fitting, 2))
    x = torch.tensor(is_device).float()[:, None]
    labels = Labels.from_values(truth)
    known = Known(torch.arange(KNOWN), labels.values[:KNOWN], kind_of(labels))
    (opinion,) = Collective().fit(Scene.of(graph_of(network, x), "nodes"), known)
    rest = torch.arange(KNOWN, NODES - 1000)
    found = opinion.design.scores(opinion.head, rest).argmax(1)
    assert (found == labels.values[rest]).float().mean() > 0.95


def test_no_held_out_score_depends_on_its_own_label():
    graph = graph_of(nx.barabasi_albert_graph(NODES, 2, seed=0), torch.randn(NODES, 6))
    truth = np.random.default_rng(0).integers(2, size=NODES)
    labels, scene = Labels.from_values(truth), Scene.of(graph, "nodes")
    known = Known(torch.arange(KNOWN), labels.values[:KNOWN], kind_of(labels))
    flipped = replace(known, labels=known.labels ^ (known.items % 3 == 0))
    first, second = (next(Collective().fit(scene, each)).held_out for each in (known, flipped))
    assert torch.equal(first[::3], second[::3])
    assert not torch.allclose(first[1::3], second[1::3])
    assert (first.argmax(1) == known.labels).float().mean() == pytest.approx(0.5, abs=0.03)
