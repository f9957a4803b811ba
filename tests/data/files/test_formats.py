import shutil
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
import torch

from graphbench.data.files import read_networks
from graphbench.data.files.graphs import readers
from graphbench.data.files.tu import read_tu
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph
from graphbench.graph.kernels import dgl_installed
from tests.helpers import data_folder, needs_data

EDGES = [(10, 2), (0, 1), (1, 2), (3, 0), *((i, i + 1) for i in range(3, 10))]
NETWORK = nx.Graph(EDGES)
FRAME = pd.DataFrame(EDGES, columns=["source", "target"])
MATRIX = nx.to_scipy_sparse_array(NETWORK, nodelist=range(11))
TU = {
    "A": "1, 2\n2, 1\n3, 4\n4, 3\n4, 5\n5, 4\n",
    "graph_indicator": "1\n1\n2\n2\n2\n2\n",
    "graph_labels": "1\n-1\n",
    "node_labels": "5\n0\n0\n5\n5\n0\n",
    "edge_labels": "7\n7\n3\n3\n7\n7\n",
    "node_attributes": "".join(f"{i}.5\n" for i in range(6)),
}


def save_dgl(name, graphs=None, labels=None):
    if not dgl_installed():
        pytest.skip("DGL is not installed")
    from graphbench.graph.dgl_kernel import dgl

    graphs = graphs or [nx.to_networkx_graph(MATRIX)]
    dgl.save_graphs(name, [dgl.from_networkx(graph) for graph in graphs], labels)


def save_tu(name, parts=None):
    rows = "".join(f"{a + 1}, {b + 1}\n{b + 1}, {a + 1}\n" for a, b in EDGES)
    Path(name).mkdir()
    for part, text in (parts or {"A": rows, "graph_indicator": "1\n" * 11}).items():
        Path(name, f"DS_{part}.txt").write_text(text)
    return Path(name)


WRITERS = {
    "g.csv": lambda name: FRAME.to_csv(name),
    "g.tsv.gz": lambda name: FRAME[::-1].to_csv(name, sep="\t", index=False, header=False),
    "g.edgelist": lambda name: nx.write_edgelist(NETWORK, name),
    "g.parquet": lambda name: FRAME.astype({"source": float, "target": "category"}).to_parquet(
        name
    ),
    "g.xlsx": lambda name: FRAME.to_excel(name, startrow=2, startcol=1),
    "g.graphml": lambda name: nx.write_graphml(NETWORK, name),
    "g.GraphML.gz": lambda name: nx.write_graphml(NETWORK, name),
    "g.gml": lambda name: nx.write_gml(NETWORK, name),
    "g.gexf": lambda name: nx.write_gexf(NETWORK, name),
    "g.net": lambda name: nx.write_pajek(NETWORK, name),
    "g.mtx": lambda name: scipy.io.mmwrite(name, MATRIX, symmetry="symmetric"),
    "g.npz": lambda name: scipy.sparse.save_npz(name, MATRIX),
    "g.dgl": save_dgl,
    "g": save_tu,
}


@pytest.mark.parametrize("name", WRITERS)
def test_one_graph_in_every_format(name):
    WRITERS[name](name)
    (network,) = read_networks(name)
    ids = pd.Series(range(11)).map(str).to_numpy(object)
    assert network.graph.digest == Graph.from_edges(*zip(*EDGES, strict=True), 11, ids=ids).digest
    assert (network.name, network.path, network.self_loops, network.duplicates) == ("g", name, 0, 0)


@pytest.mark.parametrize("name", [name for name in WRITERS if "." in name])
def test_a_damaged_file_gets_one_line(name):
    WRITERS[name](name)
    Path(name).write_bytes(b"\xff\x00" + Path(name).read_bytes()[1:20])
    with pytest.raises(GraphbenchError, match=rf"^[^\n]*{name}[^\n]*$"):
        read_networks(name)


@pytest.mark.parametrize("name", ["g.graphml", "g.gml", "g.gexf"])
def test_node_attributes_of_a_file(name):
    graph = nx.Graph([("b", "007", {"weight": 2.0})])
    graph.add_nodes_from([("b", {"club": "x", "age": 2}), ("007", {"age": 1})])
    graph.add_node("alone", club="y", age=3)
    getattr(nx, f"write_{name[2:]}")(graph, name)
    (network,) = read_networks(name, labels="club", attributes=["age"])
    assert network.graph.ids.tolist() == ["007", "alone", "b"]
    assert network.labels.values.tolist() == [-1, 1, 0]
    assert network.graph.attributes.tolist() == [[1], [3], [2]]
    assert "edge values 'weight'" in network.notes[0]
    with pytest.raises(GraphbenchError, match="Did you mean club"):
        read_networks(name, labels="clubs")
    (network,) = read_networks(name, attributes="club")
    assert network.graph.attribute_table["club"].to_pylist() == [None, "y", "x"]


def test_gml_and_pajek_as_other_tools_write_them(read, pairs):
    edge = "edge [ source 1 target 2 ]\n"
    network = read(f"graph [\nnode [ id 1 ]\nnode [ id 2 ]\n{edge}{edge}]\n", "g.gml")
    assert (pairs(network), network.duplicates) == ([("1", "2")], 1)
    network = read('% note\n*Vertices 4\n*Arcs\n1 2\n\n*Edges :2 "x"\n2 3\n', "g.net")
    assert (pairs(network), network.graph.num_nodes) == ([("1", "2"), ("2", "3")], 4)


def test_the_sheet_of_edges_and_the_sheet_of_nodes(pairs):
    with pd.ExcelWriter("book.xlsx") as book:
        pd.DataFrame({"id": ["007", 7], "label": ["x", "y"]}).to_excel(book, sheet_name="Nodes")
        pd.DataFrame({"from": [7], "to": ["007"]}).to_excel(book, sheet_name="Edges")
    (network,) = read_networks("book.xlsx", labels="book.xlsx")
    assert (pairs(network), network.labels.values.tolist()) == ([("7", "007")], [1, 0])


MARKET = "%%MatrixMarket matrix coordinate real general\n"


def test_matrix_entries(read, pairs):
    network = read(MARKET + "4 4 5\n1 2 2\n2 1 2\n3 2 1\n3 3 1\n4 1 0\n", "g.mtx")
    assert pairs(network) == [("0", "1"), ("1", "2")]
    assert (network.graph.num_nodes, network.self_loops, network.duplicates) == (4, 1, 0)


def test_labels_counted_from_one_are_refused(read, write):
    with pytest.raises(GraphbenchError, match="Subtract 1"):
        read(MARKET + "2 2 1\n1 2 1\n", "g.mtx", labels=write("l.csv", "1,x\n2,y\n"))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.mtx", MARKET + "2 3 1\n1 2 1\n", "an adjacency matrix is square"),
        ("g.net", "*Vertices 2\n*Edges\n1 3\n", "line 3: there is no vertex '3'"),
        ("g.net", "*Vertices 2\n*Matrix\n0 1 1\n", "line 2: the matrix has 3 entries"),
        ("g.net", "1 2\n", "data.format=edges"),
        ("g.sif", "a pp b\nb c\n", "line 2: 'b', 'c' is neither"),
        ("g.json", '{"a": 1}', "holds no graph"),
        ("g.json", '{"nodes": ["a"], "links": [["a", "b"]]}', "ends at 'b'"),
        ("g.gml", "graph [ node [ id 1 ]", "never closed"),
        ("g.xml", "<html/>", "starts with <html>"),
        ("g.gml", "graph [ ]", "has no nodes"),
        ("g.graphml", "", "is empty"),
        ("g.pkl", "x", "pickles .* are never read"),
        ("g.xls", "x", "Save it as xlsx"),
    ],
)
def test_refusals(read, name, text, message):
    with pytest.raises(GraphbenchError, match=message):
        read(text, name)


def test_without_dgl(read, monkeypatch):
    monkeypatch.setattr(readers, "dgl_installed", lambda: False)
    with pytest.raises(GraphbenchError, match="needs DGL"):
        read("x", "g.dgl")


def test_several_dgl_graphs_are_one_network():
    save_dgl("g.bin", [nx.path_graph(2), nx.path_graph(3)], {"glabel": torch.tensor([4, 2])})
    (network,) = read_networks("g.bin")
    assert network.graph.sizes.tolist() == [2, 3]
    assert network.graph_labels.values.tolist() == [1, 0]


def test_a_text_table_imports_no_other_reader(write):
    code = (
        "import sys; from graphbench.data.files import read_networks; read_networks('g.csv');"
        "print({'networkx', 'scipy', 'openpyxl', 'dgl'} & set(sys.modules))"
    )
    write("g.csv", "a,b\nb,c\n")
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_tu_folder():
    folder = save_tu("set", TU)
    network = read_tu(folder, "mine")
    graph = network.graph
    assert (network.name, graph.sizes.tolist(), network.duplicates) == ("mine", [2, 4], 0)
    assert graph.edges.T.tolist() == [[0, 1], [2, 3], [3, 4]]
    assert graph.edge_tags.tolist() == [1, 1, 0, 0, 1, 1]
    assert graph.attributes.T.tolist() == [[0, 1, 1, 0, 0, 1], [1, 0, 0, 1, 1, 0]]
    assert network.graph_labels.classes == ("-1", "1")
    assert network.graph_labels.values.tolist() == [1, 0]
    (both,) = read_networks(folder, attributes=["one_hot_labels", "node_attributes"])
    assert both.graph.attributes[3].tolist() == [0, 1, 3.5]
    (zipped,) = read_networks(shutil.make_archive("set", "zip", base_dir="set"), edge_values=[])
    assert zipped.digest == network.digest


def test_tu_node_labels_are_not_also_attributes():
    (network,) = read_networks(save_tu("set", TU), labels="node_labels")
    assert network.labels.values.tolist() == [1, 0, 0, 1, 1, 0]
    assert network.graph.attributes is None


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"A": TU["A"]}, "lacks DS_graph_indicator.txt"),
        (TU | {"graph_labels": "1\n"}, "has 1 line, but the other files call for 2"),
        (TU | {"A": "1, 7\n"}, "two numbers from 1 to 6"),
        (TU | {"A": "1, 2\n2, 3\n"}, "line 2: this edge joins two graphs"),
        (TU | {"A": "1, x\n"}, "cannot read .*DS_A.txt"),
    ],
)
def test_tu_refusals(parts, message):
    with pytest.raises(GraphbenchError, match=message):
        read_tu(save_tu("set", parts), "set")


@needs_data("tu/MUTAG")
def test_mutag():
    network = read_tu(data_folder() / "tu/MUTAG", "mutag")
    graph = network.graph
    assert (graph.num_members, graph.num_nodes, graph.num_edges) == (188, 3371, 3721)
    assert network.graph_labels.counts.tolist() == [63, 125]
