"""Graph files as other tools write them."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse

from graphbench.data.files import read_networks
from graphbench.errors import GraphbenchError
from graphbench.graph import SparseRows, dense
from tests.helpers import data_folder, needs_data

PATH = [("a", "b"), ("b", "c")]


def graphml(keys, nodes, ids=("n0", "n1", "n2")):
    listed = "".join(
        f'<node id="{i}">{nodes.format(n)}</node>' for i, n in zip(ids, "abc", strict=True)
    )
    edges = "".join(f'<edge source="{ids[i]}" target="{ids[i + 1]}"/>' for i in range(2))
    return (
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="urn:y">'
        f'{keys}<graph edgedefault="undirected">{listed}{edges}</graph></graphml>'
    )


def key(name):
    return f'<key id="{name}" for="node" attr.name="{name}" attr.type="string"/>'


NAME = '<data key="name">{0}</data>'
GML_EDGES = "edge [ source 0 target 1 w 1e-05 ] edge [ source 1 target 2 ] ]"
D3 = {
    "nodes": [{"name": n} for n in "abc"],
    "links": [{"source": i, "target": i + 1} for i in (0, 1)],
}
CYTOSCAPE = {
    "nodes": [{"data": {"id": str(i), "SUID": i, "name": n}} for i, n in enumerate("abc", 7)],
    "edges": [{"data": {"source": str(i), "target": str(i + 1)}} for i in (7, 8)],
}
NAMED = {
    "igraph.graphml": graphml(key("name"), NAME),
    "cytoscape.graphml": graphml(
        key("name") + key("SUID"), NAME + '<data key="SUID">1</data>', ("71", "72", "73")
    ),
    "yed.graphml": graphml(
        '<key id="d6" for="node" yfiles.type="nodegraphics"/>',
        '<data key="d6"><y:ShapeNode><y:NodeLabel>{0}</y:NodeLabel></y:ShapeNode></data>',
    ),
    "igraph.gml": 'Creator "x" graph [ '
    + "".join(f'node [ id {i} name "{n}" v NaN graphics [ x 1 ] ] ' for i, n in enumerate("abc"))
    + GML_EDGES,
    "list.net": '*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n*Arcslist\n2 1 3\n',
    "matrix.net": "*Vertices 3\n1 a 0.1 0.2\n2 b\n3 c\n*Matrix\n0 1 0\n1 0 1\n0 1 0\n",
    "two-mode.net": "*Vertices 3 1\n1 b\n2 a\n3 c\n*Matrix\n1 1\n",
    "d3.json": json.dumps(D3),
    "cytoscape.cyjs": json.dumps({"elements": CYTOSCAPE}),
}


@pytest.mark.parametrize("name", NAMED)
def test_users_get_and_join_by_the_names(read, write, pairs, name):
    network = read(NAMED[name], name, labels=write("l.csv", "id,label\nc,y\na,x\n"))
    assert (pairs(network), network.labels.values.tolist()) == (PATH, [0, -1, 1])


@pytest.mark.parametrize(
    ("ids", "table", "nodes"),
    [(("n0", "n1", "n2"), "n0,x\nn2,y\n", "abc"), ("012", "a,x\nc,y\n", "012")],
)
def test_a_table_may_use_the_other_name(read, write, ids, table, nodes):
    network = read(graphml(key("name"), NAME, ids), "g.graphml", labels=write("l.csv", table))
    assert (list(network.graph.ids), network.labels.values.tolist()) == ([*nodes], [0, -1, 1])


def test_equal_names_do_not_merge_nodes(read, pairs):
    assert pairs(read("*Vertices 2\n1 a\n2 a\n*Edges\n1 2\n", "g.net")) == [("1", "2")]


def test_graphml_with_nested_graphs_mixed_edges_and_unnamed_keys(read, pairs):
    inner = '<graph edgedefault="directed"><node id="b"/><node id="c"/>'
    inner += '<edge source="c" target="b"/></graph>'
    network = read(
        '<graphml><key id="d0" for="node"><default>x</default></key>'
        '<graph edgedefault="undirected"><node id="a"><data key="d0">y</data></node>'
        f'<node id="group">{inner}</node><edge source="a" target="b"/></graph></graphml>',
        "g.graphml",
        labels="d0",
    )
    assert (pairs(network), network.labels.values.tolist()) == (PATH, [1, 0, 0, 0])
    rows = network.edge_rows
    assert (rows.ends.T.tolist(), rows.undirected.tolist()) == ([[0, 1], [2, 1]], [True, False])


def test_a_file_of_two_graphs_is_a_collection(read, pairs):
    graph = '<graph><node id="a"/><node id="b"/><edge source="a" target="b"/></graph>'
    network = read(f"<graphml>{graph}{graph}</graphml>", "g.graphml")
    assert (pairs(network), network.member_names) == ([("0/a", "0/b"), ("1/a", "1/b")], ("0", "1"))


@pytest.mark.parametrize("space", ["gexf.net/1.2", "gexf.net/1.3", "www.gexf.net/1.2draft"])
def test_gexf_of_every_version(read, pairs, space):
    values = '<attvalues><attvalue for="0" value="[1.0, {}]"/></attvalues>'
    network = read(
        f'<gexf xmlns="http://{space}"><graph><attributes class="node">'
        '<attribute id="0" title="v" type="listfloat"/>'
        '<attribute id="1" title="n" type="short"><default>7</default></attribute></attributes>'
        f'<nodes><node id="a">{values.format(2)}<nodes><node id="b">{values.format(3)}</node>'
        '</nodes></node></nodes><edges><edge source="a" target="b"/></edges></graph></gexf>',
        "g.gexf",
        attributes=["v", "n"],
    )
    assert pairs(network) == [("a", "b")]
    assert network.graph.attributes.tolist() == [[1, 2, 7], [1, 3, 7]]


def test_a_pajek_project_gives_its_partition(read):
    text = "*Network n\n*Vertices 3\n1\n2\n*Edges\n1 2\n*Partition club\n*Vertices 3\n5\n4\n5\n"
    assert read(text, "g.paj", labels="club").labels.values.tolist() == [1, 0, 1]


def test_sif_with_tabs_keeps_spaces_in_names(read, pairs):
    network = read("a 1\tbinds to\tb\tc\nd\n", "g.sif")
    assert (pairs(network), network.graph.num_nodes) == ([("a 1", "b"), ("a 1", "c")], 4)


def test_a_hidden_sheet_is_not_read(pairs):
    with pd.ExcelWriter("book.xlsx") as book:
        pd.DataFrame({"from": ["x"], "to": ["y"]}).to_excel(book, sheet_name="old")
        pd.DataFrame(PATH, columns=["from", "to"]).to_excel(book, sheet_name="new")
        book.sheets["old"].sheet_state = "hidden"
    assert pairs(read_networks("book.xlsx")[0]) == PATH


@pytest.mark.parametrize("folder", ["edges", "edges.parquet", "csv", "partitioned"])
def test_a_table_in_parts(write, pairs, folder):
    frame = pd.DataFrame(PATH, columns=["src", "dst"])
    write(f"{folder}/_SUCCESS", "")
    if folder == "partitioned":
        frame.assign(year=[1, 2]).to_parquet(folder, partition_cols=["year"])
    for index in range(0 if folder == "partitioned" else 2):
        part, name = frame[index : index + 1], f"{folder}/part-0000{index}-c000"
        if folder == "csv":
            part.to_csv(f"{name}.csv", index=False)
        else:
            part.to_parquet(f"{name}.snappy.parquet")
    (network,) = read_networks(folder)
    assert (pairs(network), network.name) == (PATH, folder.removesuffix(".parquet"))


MATRIX = scipy.sparse.csr_array(([1.0, 1.0], ([0, 1], [1, 2])), shape=(4, 4))
X = np.array([[0, 2, 0], [1, 0, 0], [0, 0, 3], [0, 2, 1]], np.float32)
Y = np.array([1, 0, 0, 1])
MASKS = np.array([[[1, 1, 0, 0], [0, 0, 1, 1]], [[0, 0, 1, 0], [1, 0, 0, 0]]], bool)


def assert_the_sample(network):
    assert network.graph.edges.T.tolist() == [[0, 1], [1, 2]]
    assert dense(network.graph.attributes).tolist() == X.tolist()
    assert network.labels.values.tolist() == Y.tolist()


def test_npz_of_edges_and_masks():
    masks = {"train_masks": MASKS[0], "val_masks": MASKS[1], "test_masks": ~MASKS.any(0)}
    np.savez("g.npz", edges=[[0, 1], [1, 2]], node_features=X, node_labels=Y, **masks)
    (network,) = read_networks("g.npz")
    assert_the_sample(network)
    splits = [[part.tolist() for part in split] for split in network.node_splits]
    assert (splits, network.public_split) == ([[[0, 1], [2], [3]], [[2, 3], [0], [1]]], None)


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("unpickled"),)


def test_npz_of_sparse_parts_stays_sparse_and_is_not_unpickled():
    parts = {
        f"{stem}_{part}": getattr(matrix, part)
        for stem, matrix in (("adj", MATRIX), ("attr", scipy.sparse.csr_array(X)))
        for part in ("data", "indices", "indptr", "shape")
    }
    np.savez("g.npz", labels=Y, class_names=np.array([Trap()]), **parts)
    (network,) = read_networks("g.npz")
    assert_the_sample(network)
    assert isinstance(network.graph.attributes, SparseRows) and not Path("unpickled").exists()


def test_matlab_files():
    scipy.io.savemat("a.mat", {"W": MATRIX, "fea": scipy.sparse.csc_array(X), "gnd": Y[:, None]})
    assert_the_sample(read_networks("a.mat")[0])
    group = [[0, 1], [1, 0], [1, 1], [0, 0]]
    scipy.io.savemat("b.mat", {"calls": MATRIX, "mails": MATRIX.T, "group": group})
    with pytest.raises(GraphbenchError, match=r"'calls', 'mails' .* data\.adjacency"):
        read_networks("b.mat")
    (network,) = read_networks("b.mat", adjacency="mails")
    assert network.edge_rows.ends.T.tolist() == [[1, 0], [2, 1]]
    assert network.labels.values.tolist() == group
    (network,) = read_networks("b.mat", adjacency="mails", label_kind="classes")
    assert network.labels.values.tolist() == [1, 0, -1, -1]


def save_ogb(tables):
    for name, values in tables.items():
        Path("ogb", name).parent.mkdir(parents=True, exist_ok=True)
        pd.DataFrame(values).to_csv(f"ogb/{name}.csv.gz", header=False, index=False)
    return read_networks("ogb")[0]


def test_an_ogb_folder_of_one_graph():
    raw = {"edge": [[0, 1], [1, 2]], "num-node-list": [4], "num-edge-list": [2]}
    raw |= {"node-feat": X, "node-label": Y}
    split = {"split/time/train": [3, 0], "split/time/valid": [1], "split/time/test": [2]}
    network = save_ogb({f"raw/{name}": values for name, values in raw.items()} | split)
    assert_the_sample(network)
    assert [part.tolist() for part in network.public_split] == [[0, 3], [1], [2]]


def test_an_ogb_folder_of_several_graphs():
    raw = {"edge": [[0, 1], [0, 1], [0, 1]], "num-node-list": [2, 2, 3], "num-edge-list": [1, 1, 1]}
    raw |= {"graph-label": [1, 0, 1], "edge-feat": [[5, 6], [7, 8], [9, 0]]}
    split = {"split/s/train": [2], "split/s/valid": [0], "split/s/test": [1]}
    network = save_ogb({f"raw/{name}": values for name, values in raw.items()} | split)
    assert network.graph.edges.T.tolist() == [[0, 1], [2, 3], [4, 5]]
    assert (network.graph_labels.values.tolist(), network.public_split) == ([1, 0, 1], None)
    assert [part.tolist() for part in network.graph_splits[0]] == [[2], [0], [1]]
    assert network.edge_rows.columns["edge-feat"].to_pylist() == [[5, 6], [7, 8], [9, 0]]


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        pytest.param(name, counts, marks=needs_data(name.partition("/")[0]))
        for name, counts in {
            "heterophilous/texas.npz": (183, 279, 1703, 5),
            "attributed/dblp.npz": (17716, 52867, 1639, 4),
            "attributed/wiki.mat": (2405, 11596, 4973, 17),
        }.items()
    ],
)
def test_published_files(name, counts):
    (network,) = read_networks(data_folder() / name)
    graph, classes = network.graph, len(network.labels.classes)
    assert (graph.num_nodes, graph.num_edges, graph.attributes.shape[1], classes) == counts
