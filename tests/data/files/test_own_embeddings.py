"""Whatever `graphbench embed` writes is a table of attributes."""

from pathlib import Path

import numpy as np
import pytest

import graphbench
from graphbench.data.files import Files, read_networks
from graphbench.experiment.embedding import Embedding, joined_frame
from graphbench.report.embeddings import save_vectors

pytestmark = pytest.mark.parametrize("kind", ["csv", "parquet", "npz"])


@pytest.fixture(autouse=True)
def samples(isolated, write):
    write("set/one.csv", 'from,to\n@ana,=1+1\n"#go",-x\n-x,007\n-x,node\n')
    write("set/@two.csv", "from,to\n@ana,007\n")


def saved(networks, kind, level="nodes"):
    """Writes distinct vectors, and returns the file's name and each network's vectors."""
    generator, embeddings = np.random.default_rng(0), []
    for network in networks:
        rows = network.graph.num_nodes if level == "nodes" else network.graph.num_members
        embeddings.append(Embedding(network, level, generator.random((rows, 12), np.float32)))
    save_vectors(
        joined_frame(embeddings, graphbench.pretrain(networks, pretrain="none")),
        Path(f"e.{kind}"),
        kind,
    )
    return f"e.{kind}", [each.vectors for each in embeddings]


@pytest.mark.parametrize(
    "keys", [{"target": "set/one.csv"}, {"target": "set"}, {"target": "set", "collection": True}]
)
def test_nodes_get_their_vectors_back(kind, keys):
    name, vectors = saved(Files(**keys).targets(0), kind)
    networks = Files(**keys, attributes=name).targets(0)
    assert [n.graph.attributes.tolist() for n in networks] == [v.tolist() for v in vectors]
    assert all(network.embedded_edges is not None for network in networks)


def test_nodes_get_the_vector_of_their_graph(kind):
    name, (vectors,) = saved(read_networks("set", collection=True), kind, "graphs")
    graph = read_networks("set", collection=True, attributes=name)[0].graph
    assert graph.attributes.tolist() == vectors[graph.member_of].tolist()
