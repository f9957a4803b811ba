import numpy as np
import pytest

from graphbench.data.download import data_folder
from graphbench.data.named import read_named
from tests.helpers import needs_data, settings

# Nodes, edges, attributes, classes and splits.
COUNTS = {
    "texas": (183, 279, 1703, 5, 10),
    "texas-4-classes": (183, 279, 1703, 5, 10),
    "cornell": (183, 277, 1703, 5, 10),
    "wisconsin": (251, 450, 1703, 5, 10),
    "actor": (7600, 26659, 932, 5, 10),
    "chameleon": (2277, 31371, 2325, 5, 10),
    "chameleon-filtered": (890, 8854, 2325, 5, 10),
    "squirrel": (5201, 198353, 2089, 5, 10),
    "squirrel-filtered": (2223, 46998, 2089, 5, 10),
    "minesweeper": (10000, 39402, 7, 2, 10),
    "tolokers": (11758, 519000, 10, 2, 10),
    "photo": (7650, 119081, 745, 8, 0),
    "computers": (13752, 245861, 767, 10, 0),
    "coauthor-cs": (18333, 81894, 6805, 15, 0),
    "coauthor-physics": (34493, 247962, 8415, 5, 0),
    "dblp": (17716, 52867, 1639, 4, 0),
    "blogcatalog": (5196, 171743, 8189, 6, 0),
    "wiki": (2405, 11596, 4973, 17, 0),
}
COUNTS |= {f"{k}-directed": v for k, v in COUNTS.items() if k.startswith(("chameleon", "squirrel"))}


@needs_data("heterophilous")
@needs_data("attributed")
@pytest.mark.parametrize("name", COUNTS)
def test_a_graph_has_its_published_counts(name):
    network = read_named(name)
    graph, classes, splits = network.graph, network.labels.classes, network.node_splits
    found = graph.num_nodes, graph.num_edges, graph.attributes.shape[1], len(classes), len(splits)
    assert found == COUNTS[name]
    assert graph.directed == name.endswith("-directed")
    assert graph.directed or graph.edge_list is None
    assert name == "texas-4-classes" or settings(f"data={name}").data["target"] == name


@needs_data("tu/BZR")
@pytest.mark.parametrize(("name", "graphs"), [("bzr", 405), ("cox2", 467)])
def test_a_collection_has_its_published_counts(name, graphs):
    network = read_named(name)
    assert (network.graph.num_members, len(network.graph_labels.classes)) == (graphs, 2)


@needs_data("heterophilous")
def test_the_published_splits_are_the_default():
    from graphbench.experiment.job import Job

    job = Job.of(settings("data=cornell"))
    splits = job.pose(job.dataset.targets(0)[0], 3).splits
    with np.load(data_folder() / "heterophilous/cornell.npz") as file:
        for split, train, test in zip(splits, file["train_masks"], file["test_masks"], strict=True):
            assert sorted(split.known.tolist()) == np.flatnonzero(train).tolist()
            assert sorted(split.test.tolist()) == np.flatnonzero(test).tolist()
