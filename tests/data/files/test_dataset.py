import networkx as nx
import pytest

from graphbench.config.compose import quoted
from graphbench.data.files import Files, read_networks
from graphbench.data.named import read_named
from graphbench.errors import GraphbenchError
from tests.helpers import data_folder, needs_data, results


@pytest.fixture(autouse=True)
def samples(isolated, write):
    write("g.csv", "a,b\nb,c\n")
    write("l.csv", "a,x\nc,y\n")
    write("x.csv", "a,1\nb,2\nc,3\n")
    write("y.csv", "a,4\nb,5\nc,6\n")
    write("g.gml", "graph [ node [ id 1 ] ]")
    write("set/10.csv", "a,b\n")
    write("set/9.txt", "a b\nb c\n")
    write("set/README.txt", "Two graphs")


@pytest.mark.parametrize(
    "paths", [{"target": "g.csv"}, {"source": "g.csv"}, {"source": "./g.csv", "target": "g.csv"}]
)
def test_one_path_is_one_network(paths):
    files = Files(**paths, labels="l.csv", attributes="x.csv")
    (network,) = files.sources(0)
    assert network is files.targets(1)[0]
    assert network.labels.values.tolist() == [0, -1, 1]
    assert network.graph.attributes.tolist() == [[1], [2], [3]]


def test_sources_and_targets_have_their_own_tables_and_names(write):
    paths = [write("one/g.csv", "a,c\nc,b\n"), write("two/g.csv", "b,a\na,c\n")]
    files = Files(
        source=paths[0],
        target=[paths[1], "set/9.txt"],
        labels=["l.csv", write("m.csv", "b,z\n")],
        attributes="x.csv",
        source_attributes="y.csv",
    )
    (source,), targets = files.sources(0), files.targets(0)
    assert [each.name for each in (source, *targets)] == ["one-g", "two-g", "9"]
    assert (source.labels, source.graph.attributes.tolist()) == (None, [[4], [5], [6]])
    assert [each.labels.classes for each in targets] == [("x", "y"), ("z",)]


def test_a_file_is_read_late_and_again_only_when_it_changes(write):
    assert read_networks("g.csv")[0] is read_networks("g.csv")[0]
    files = Files(target="g.csv")
    write("g.csv", "a,b\nb,c\nc,d\n")
    assert files.targets(0)[0].graph.num_edges == 3


def test_a_folder_is_a_list_of_graphs():
    files = Files(source="set", target="set/9.txt", labels="l.csv")
    assert files.sources(0)[1] is files.targets(0)[0]
    assert [(n.name, n.graph.num_edges) for n in read_networks("set")] == [("9", 2), ("10", 1)]
    assert [n.labels.values.tolist() for n in read_networks("set", labels="l.csv")] == [
        [0, -1, 1],
        [0, -1],
    ]


@pytest.mark.parametrize("text", ["graph,label\n10,x\n9,y\n", "10.csv,x\n9.txt,y\n"])
def test_labels_by_file_make_a_collection(write, text):
    (network,) = read_networks("set", labels=write("set/labels.csv", text))
    assert (network.name, network.member_names) == ("set", ("9", "10"))
    assert network.graph.ids.tolist() == ["9/a", "9/b", "9/c", "10/a", "10/b"]
    assert network.graph.edges.T.tolist() == [[0, 1], [1, 2], [3, 4]]
    assert (network.labels, network.graph_labels.values.tolist()) == (None, [1, 0])


def test_a_collection_without_labels():
    (network,) = read_networks("set", collection=True)
    assert (network.graph.sizes.tolist(), network.graph_labels) == ([3, 2], None)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "Set data.target=FILE"),
        ({"target": "g.csv", "source": "gg.csv"}, "data.source: .* 'gg.csv'. Did you mean g.csv"),
        ({"target": ""}, "no file or folder ''"),
        ({"target": "g.gml", "labels": "labels.csv"}, "data.labels: there is no file"),
        ({"target": "g.gml", "labels": ""}, "data.labels: there is no file"),
        ({"target": "g.csv", "labels": "club"}, "g.csv has no node attributes"),
        ({"target": "g.csv", "labels": ["l.csv", "x.csv"]}, "has 2 entries"),
        ({"target": "g.csv", "source_attributes": "x.csv"}, "needs data.source"),
        ({"target": "g.gml", "header": False}, "data.header applies to an edge table"),
        ({"target": "g.gml", "ends": [1, 2]}, "data.ends applies"),
        ({"target": "g.gml", "separator": "tab"}, "data.separator applies"),
        ({"target": "g.gml", "format": "triples"}, "data.format applies"),
        ({"target": "g.csv", "format": "edges", "relation": 3}, "data.relation applies"),
        ({"target": "g.csv", "id_column": 1}, "data.id_column applies"),
        ({"target": "g.csv", "label_column": 2}, "data.label_column applies"),
        ({"target": "g.csv", "attribute_columns": [2]}, "data.attribute_columns applies"),
        ({"target": "g.csv", "collection": True}, "data.collection applies"),
    ],
)
def test_settings_are_refused_before_reading(keys, message):
    with pytest.raises(GraphbenchError, match=message):
        Files(**keys)


def test_refusals_on_reading():
    with pytest.raises(GraphbenchError, match="twice with different attributes"):
        Files(source="g.csv", attributes="x.csv", source_attributes="y.csv").sources(0)
    with pytest.raises(GraphbenchError, match="no id matches a file in set"):
        read_networks("set", collection=True, labels="l.csv")
    with pytest.raises(GraphbenchError, match="Did you mean labels"):
        read_networks("g.csv", label="l.csv")
    with pytest.raises(GraphbenchError, match="format=csv"):
        read_networks("g.csv", format="csv")


@needs_data("airport")
@pytest.mark.parametrize("name", ["europe", "usa", "brazil"])
def test_airport_is_the_same_through_files(name):
    folder = data_folder() / "airport"
    labels = folder / f"labels-{name}-airports.txt"
    (ours,) = read_networks(folder / f"{name}-airports.edgelist", labels=labels)
    named = read_named(name)
    assert (ours.digest, ours.labels.classes) == (named.digest, named.labels.classes)
    assert (ours.self_loops, ours.duplicates) == (named.self_loops, named.duplicates)


def test_paths_with_spaces_commas_and_accents(cli, write):
    club = nx.karate_club_graph()
    edges = write("mes données/club, été.csv", "".join(f"{a},{b}\n" for a, b in club.edges))
    labels = write("mes données/l.csv", "".join(f"{n},{c}\n" for n, c in club.nodes("club")))
    status, _, errors = cli("data=file", f"data.target={edges}")
    assert status == 1 and f'"data.target={quoted(edges)}"' in errors
    paths = f"data.target={quoted(edges)}", f"data.labels={quoted(labels)}"
    quick = "pretrain.epochs=1", "seeds=1", "task.splits=1", "controls=false", "out=run"
    status, output, errors = cli("data=file", *paths, *quick)
    assert status == 0, errors
    assert f"{edges}: 34 nodes, 78 undirected edges" in output + errors
    assert set(results("run").target) == {"club, été"}
