from pathlib import Path

import pytest

from graphbench.data.files import read_networks


@pytest.fixture
def write():
    def to_file(name, text):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return to_file


@pytest.fixture
def read(write):
    """The network in an edge file with this text."""

    def network_of(text, name="edges.csv", **options):
        (network,) = read_networks(write(name, text), **options)
        return network

    return network_of


@pytest.fixture
def pairs():
    """A network's edges by id."""
    return lambda network: [tuple(pair) for pair in network.graph.ids[network.graph.edges.T]]
