import pytest

from graphbench.data.named import read_named
from tests.helpers import needs_data


@needs_data("airport")
@pytest.mark.parametrize(
    ("name", "nodes", "edges", "loops", "classes"),
    [
        ("europe", 399, 5993, 2, [99, 99, 99, 102]),
        ("USA", 1190, 13599, 0, [297, 297, 297, 299]),
        ("brazil", 131, 1003, 71, [32, 32, 32, 35]),
    ],
)
def test_published_counts(name, nodes, edges, loops, classes):
    network = read_named(name)
    assert (network.graph.num_nodes, network.graph.num_edges) == (nodes, edges)
    assert (network.self_loops, network.duplicates) == (loops, 0)
    assert network.labels.counts.tolist() == classes
    # Class 0 is the busiest quartile, so labels joined to the wrong nodes would show here.
    means = [network.graph.degree[network.labels.values == c].float().mean() for c in range(4)]
    assert means == sorted(means, reverse=True)
