import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
import torch

from graphbench import GraphbenchError, load

NAN = np.nan
RING = "".join(f"{i},{(i + 1) % 60}\n" for i in range(60))
EDGES = np.array([[0, 1, 2], [1, 2, 3]])


@pytest.fixture
def labelled(read, write):
    return lambda text, **options: read(RING, labels=write("labels.csv", text), **options)


def column(values):
    return "id,y\n" + "".join(f"{node},{value}\n" for node, value in enumerate(values))


def assert_labels(labels, kind, values, names=None):
    assert labels.kind == kind
    np.testing.assert_allclose(labels.values[: len(values)], values)
    assert names is None or labels.classes == names


@pytest.mark.parametrize(
    ("text", "options", "kind", "values"),
    [
        (column([3, "7.0", 3]), {}, "classes", [0, 1, 0, -1]),
        (column(["+1", "-1"]), {}, "classes", [1, 0]),
        (column([i % 30 for i in range(20)]), {}, "classes", [0, 1, 2]),
        (column([1.5, "NA", 16777217]), {}, "numbers", [1.5, NAN, 16777217, NAN]),
        ("id;y\n0;1,5\n1;-999\n", {"missing": -999}, "numbers", [1.5, NAN]),
        (column([3, 7]), {"label_kind": "numbers"}, "numbers", [3, 7]),
        (column([1.1, 1.2]), {"label_kind": "classes"}, "classes", [0, 1]),
        (column([1, 100]), {"label_transform": "log"}, "numbers", [0, np.log(100)]),
        (column([9, 2, 2, 1]), {"label_transform": "above-median"}, "classes", [1, 0, 0, 0, -1]),
        (column(["a;b", "b", ""]), {}, "multi", [[1, 1], [0, 1], [NAN, NAN]]),
        (column(["a|b", "b|x"]), {"missing": "x"}, "multi", [[1, 1], [0, 1]]),
        (column(["Arts; crafts", "Law"]), {}, "classes", [0, 1]),
        (column(['"a, b"', "[]"]), {"label_kind": "multi"}, "multi", [[1, 1], [0, 0]]),
        ("id,y\n0,a\n1,b\n0,b\n", {"label_kind": "multi"}, "multi", [[1, 1], [0, 1]]),
        ("0 5 7 10\n1 10\n2 5 7\n", {}, "multi", [[1, 1, 1], [0, 0, 1], [1, 1, 0]]),
        ("id,labels\n0,a\n1,b,a\n", {"label_kind": "multi"}, "multi", [[1, 0], [1, 1]]),
        ("0 5\n1 5 7 10\n2 5 7\n3 7 10\n", {}, "multi", [[1, 0, 0], [1, 1, 1]]),
        ("0,a;b;c\n1,a;c\n2,b;c\n", {}, "multi", [[1, 1, 1], [1, 0, 1]]),
        ("0 a b\n1 b\n2 a\n", {"label_kind": "multi"}, "multi", [[1, 1], [0, 1]]),
        (
            "id,a,b,c\n1,yes,-1,5\n0,0,1.0,5\n",
            {"label_column": ["b", "a"], "missing": -1},
            "multi",
            [[1, 0], [NAN, 1], [NAN, NAN]],
        ),
    ],
)
def test_tables(labelled, text, options, kind, values):
    assert_labels(labelled(text, **options).labels, kind, values)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (column(range(18, 70)), {}, "52 different whole numbers.*data.label_kind=numbers"),
        (column([*np.arange(30) / 7, "tbd"]), {}, "line 32: the label 'tbd' is no number"),
        (column(['"1,200"', '"3,400"']), {}, "thousands or decimals"),
        (column([0, 5]), {"label_transform": "log"}, "holds 0.*log1p"),
        ("id,y\n0,a\n1,b\n0,b\n", {}, "other labels.*data.label_kind=multi"),
        ("0 5\n1 6 5\n2 5\n", {}, "several labels.*data.label_kind=multi"),
        ("id,a,b\n0,1,0\n1,0,2\n", {"label_column": ["a", "b"]}, "line 3.*not '2'"),
        ("id,y,s\n0,a,train\n1,b,tset\n", {"splits": "s"}, "line 3: 'tset' is no part"),
        ("id,y,s\n0,a,train\n0,a,test\n", {"splits": "s"}, "'0' has other"),
        ("id,y,t\n0,a,3/4/2020\n", {"label_time": "t"}, "line 2: '3/4/2020' is no time"),
        ("id,y,firm\n0,a,b\n", {"groups": "frim", "label_column": "y"}, "data.groups.*firm"),
    ],
)
def test_questions_and_refusals(labelled, text, options, message):
    with pytest.raises(GraphbenchError, match=message):
        labelled(text, **options)


@pytest.mark.parametrize(
    ("labels", "kind", "values"),
    [
        ({1: {"b", "a"}, 0: "b", 2: []}, "multi", [[0, 1], [1, 1], [0, 0], [NAN, NAN]]),
        ({0: [1, 1], 1: [0, NAN]}, "multi", [[1, 1], [0, NAN]]),
        ([["a", "b"], ["b", "c"], ["a", "c"], ["a", "b"]], "multi", [[1, 1, 0], [0, 1, 1]]),
        (pd.DataFrame({"a": [True, False], "b": [1, NAN]}, [1, 0]), "multi", [[0, NAN], [1, 1]]),
        (pd.Series([0.5, 2.0], [1, 0]), "numbers", [2, 0.5, NAN]),
        (torch.tensor([[0.1], [2], [3], [NAN]]), "numbers", [0.1, 2, 3, NAN]),
        (np.eye(2)[[1, 0, 0, 1]], "classes", [1, 0, 0, 1]),
    ],
)
def test_python_objects(labels, kind, values):
    assert_labels(load(nx.path_graph(4), labels=labels).labels, kind, values)


def test_arrays_in_the_graphs_file():
    y = np.array([[1, 1], [0, -1], [0, 0], [1, 0]])
    np.savez("a.npz", edge_index=EDGES, y=y)
    assert_labels(load("a.npz", missing=-1).labels, "multi", np.where(y < 0, NAN, y))
    assert "data.missing" in load("a.npz").unread_labels
    assert_labels(load("a.npz", label_column=2, label_kind="numbers").labels, "numbers", y[:, 1])
    group = scipy.sparse.csc_array(y.clip(0))
    scipy.io.savemat("a.mat", {"network": np.eye(4, k=1), "group": group})
    assert_labels(load("a.mat").labels, "multi", [[1, 1], [NAN, NAN], [NAN, NAN], [1, 0]])


def test_whole_graphs(write):
    for name in "abc":
        write(f"set/{name}.csv", "1,2\n2,3\n")
    write("y.csv", "file,y,part,lab\nc,0.5,test,x\na,1.5,train,z\nb,2,train,x\n")
    network = load("set", labels="y.csv", splits="part", groups="lab")
    assert_labels(network.graph_labels, "numbers", [1.5, 2, 0.5], ("y",))
    assert [part.tolist() for part in network.graph_splits[0]] == [[0, 1], [], [2]]
    assert network.graph_groups[1] == network.graph_groups[2] != network.graph_groups[0]

    write("tu/T_A.txt", "1, 2\n3, 4\n")
    write("tu/T_graph_indicator.txt", "1\n1\n2\n2\n")
    write("tu/T_graph_attributes.txt", "0.25\n-3\n")
    network = load("tu", splits=write("s.csv", "graph,part\n1,train\n0,test\n"))
    assert_labels(network.graph_labels, "numbers", [0.25, -3])
    assert [part.tolist() for part in network.graph_splits[0]] == [[1], [], [0]]


def test_splits_groups_and_times_follow_the_ids_and_are_no_attributes(read, write):
    table = write(
        "nodes.csv",
        "id,y,size,s1,s2,group,day\n"
        "d,u,1,Training,test,7,2024-01-02\nb,v,5,dev,train,7,2024-01-01\n"
        "c,u,2,TEST,train,,2024-01-03T12:00\na,v,9,,val,8,\n",
    )
    options = {"labels": table, "attributes": table, "groups": "group", "label_time": "day"}
    network = read("d,c\nc,a\na,b\n", splits=["s1", "s2"], **options)
    splits = [[part.tolist() for part in split] for split in network.node_splits]
    assert splits == [[[3], [1], [2]], [[1, 2], [0], [3]]]
    assert network.node_groups.tolist() == [1, 0, 2, 0]
    np.testing.assert_allclose(
        (network.node_times - network.node_times[1]) / 86400, [NAN, 0, 2.5, 1]
    )
    assert network.graph.attribute_names == ("size",)
    assert read("d,c\nc,a\na,b\n", splits=table, **options).digest == network.digest
    assert read("d,c\nc,a\na,b\n", splits=["s2", "s1"], **options).digest != network.digest


@pytest.mark.parametrize(
    "splits",
    [
        {"test": [0], "train": np.array([3, 1])},
        {3: "train", 1: "train", 0: "test"},
        ["test", "train", "", "train"],
        pd.DataFrame({"node": [3, 1, 0], "fold": ["train", "train", "test"]}),
    ],
)
def test_splits_in_python(splits):
    network = load(nx.path_graph(4), labels=[0, 1, 0, 1], splits=splits, groups={2: "a", 1: "a"})
    assert [part.tolist() for part in network.node_splits[0]] == [[1, 3], [], [0]]
    assert network.node_groups.tolist() == [1, 0, 0, 2]


def test_copies_of_numbers_and_of_one_of_several_labels_are_left_out():
    rng = np.random.default_rng(0)
    y, flags = rng.normal(size=60), rng.integers(0, 2, (60, 2))
    frame = pd.DataFrame({"raw": -np.exp(y), "near": y + rng.normal(size=60), "flag": flags[:, 1]})
    for labels, kept in ((y, ("flag", "near")), (flags, ("near", "raw"))):
        network = load(nx.path_graph(60), labels=labels, attributes=frame)
        assert network.graph.attribute_names == kept
