import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given
from scipy.stats import binomtest

from graphbench.report.quality import share_interval
from graphbench.tasks.calibration import Calibrated
from graphbench.tasks.candidates import candidates_in, matrix_of
from graphbench.tasks.heads import Layers
from tests import helpers


@pytest.mark.parametrize("hits", [0, 7, 20])
def test_the_interval_of_a_share_is_clopper_and_pearsons(hits):
    assert share_interval(hits / 20, 0, 19, 20) == pytest.approx(
        binomtest(hits, 20).proportion_ci()
    )


def test_calibration_undoes_overconfidence():
    logits = torch.randn(20_000, 3, dtype=torch.double)
    labels = torch.multinomial(logits.softmax(1), 1)[:, 0]
    said = 4 * logits + torch.tensor([1.0, 0, -2])
    head = Calibrated.unfitted(Layers([], []), said, exclusive=True).fitted(said, labels)
    assert (head(said) - logits.softmax(1)).abs().max() < 0.03


@given(helpers.graphs(smallest=3))
def test_candidates_have_networkxs_counts(graph):
    found = candidates_in(matrix_of(graph.edges.numpy(), graph.num_nodes, directed=False))
    network, pairs = helpers.to_networkx(graph), list(map(tuple, found.pairs.T.tolist()))
    distances = nx.all_pairs_shortest_path_length(network, 3)
    assert set(pairs) == {(u, v) for u, row in distances for v, steps in row.items() if steps > 1}
    for column, index in ((0, nx.resource_allocation_index), (5, nx.jaccard_coefficient)):
        wanted = [value for *_, value in index(network, pairs)]
        assert [np.expm1(row[column]) for row in found.rows] == pytest.approx(wanted, abs=1e-5)
