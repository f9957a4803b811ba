from dataclasses import replace
from itertools import chain, permutations, product

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from scipy import stats

from graphbench.data.generators import barabasi_albert, from_networkx
from graphbench.similarity.coverage import degree_distance, uncovered
from graphbench.similarity.gap import Gap
from tests.helpers import needs_data, random_graph, to_networkx

GAP = Gap(hops=2, fanout=10, order="shuffled", signed=False, stderr=0.01, exhaustive=False)


@pytest.mark.parametrize("exhaustive", [False, True])
@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (nx.complete_graph(2), nx.complete_graph(3), 1.5),
        (nx.complete_graph(11), nx.complete_graph(11), 0),
        (nx.cycle_graph(6), nx.cycle_graph(7), 0),
        (nx.empty_graph(3), nx.empty_graph(2), 0),
    ],
)
def test_closed_forms(one, other, expected, exhaustive):
    found = replace(GAP, exhaustive=exhaustive).between(from_networkx(one), from_networkx(other), 0)
    assert (found.gap, found.stderr) == pytest.approx((expected, 0), abs=1e-5)


def plain_terms(first, u, second, v, hops):
    """The recipe step by step, last hop included, for every order of the padded inner hops."""
    layers = [
        ([*nx.bfs_layers(g, centre)] + [[]] * hops)[: hops + 1]
        for g, centre in ((first, u), (second, v))
    ]
    padded = [
        [hop + [None] * (len(rival) - len(hop)) for hop, rival in zip(own, other, strict=True)]
        for own, other in (layers, layers[::-1])
    ]

    def laplacian(network, by_hop):
        nodes, samplers = [*chain(*by_hop)], [*chain(*by_hop[:-1])]
        b = np.array(
            [
                [i < len(samplers) and network.has_edge(p, q) for q in nodes]
                for i, p in enumerate(nodes)
            ],
            float,
        )
        scale = np.array([d**-0.5 if d else 0 for d in b.sum(1)])
        return scale[:, None] * (np.diag(b.sum(1)) - b) * scale

    for inner in product(*map(permutations, padded[1][:-1])):
        difference = laplacian(first, padded[0]) - laplacian(
            second, [*map(list, inner), padded[1][-1]]
        )
        yield np.linalg.norm(difference, 2)


@pytest.mark.parametrize("hops", [1, 2, 3])
def test_the_batched_terms_are_those_of_a_plain_computation(hops):
    graphs = random_graph(8, 9, 1), random_graph(8, 8, 4)
    gap = replace(GAP, hops=hops, fanout=5)
    assert max(graph.degree.max() for graph in graphs) <= 5
    for u in range(8):
        terms = gap.terms(*(gap.egos(graph, torch.full((400,), u)) for graph in graphs)).numpy()
        plain = np.array(
            list(plain_terms(to_networkx(graphs[0]), u, to_networkx(graphs[1]), u, hops))
        )
        assert np.abs(terms[:, None] - plain).min(1).max() < 1e-3
        assert terms.mean() == pytest.approx(plain.mean(), abs=0.02)


def test_the_standard_error_is_reached_and_true():
    one, other = barabasi_albert(300, 2, 0), random_graph(300, 900)
    found = [replace(GAP, stderr=0.012).between(one, other, seed) for seed in range(40)]
    assert found[0] == replace(GAP, stderr=0.012).between(barabasi_albert(300, 2, 0), other, 0)
    assert max(each.stderr for each in found) <= 0.012
    assert np.std([each.gap for each in found]) == pytest.approx(found[0].stderr, rel=0.3)


@needs_data("airport")
def test_the_papers_airport_gaps(cli):
    status, printed, _ = cli("gap", "data=airport", "out=run")
    assert status == 0
    frame = pd.read_csv("run/gap.csv")
    assert list(frame.columns) == ["source", "target", "gap", "stderr", "pairs"]
    assert frame[frame.source == "europe"].gap.tolist() == pytest.approx(
        [0.756, 0.869, 0.851], abs=0.03
    )
    assert printed.count(" floor\n") == 3
    cli("gap", "data=airport", "gap.signed=true", "out=signed")
    signed = pd.read_csv("signed/gap.csv").query("source == 'europe'").gap
    assert signed.tolist() == pytest.approx([0.495, 0.677, 0.624], abs=0.03)


def test_degree_distance_and_coverage():
    one, other = barabasi_albert(200, 2, 0), random_graph(250, 900)
    expected = stats.wasserstein_distance(*(graph.degree.log1p() for graph in (one, other)))
    assert degree_distance(one, other) == pytest.approx(expected, rel=1e-5)
    ring = from_networkx(nx.cycle_graph(9))
    more = from_networkx(nx.disjoint_union(nx.cycle_graph(4), nx.complete_graph(5)))
    assert uncovered(more, ring, 0) == 0
    assert uncovered(ring, more, 0) == pytest.approx(5 / 9 * 3**0.5 * np.log(5 / 3))
