"""One graph in every layout, and the questions about tables that could be read in two ways."""

import itertools
import json
import re
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphbench.data.files import read_networks
from graphbench.errors import GraphbenchError

FILES = itertools.count()


def lines(rows, separator=" "):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def neighbours(graph):
    return [(node, *graph[node]) for node in graph]


def edges(graph):
    return nx.to_pandas_edgelist(graph)


def text(make):
    return lambda graph, path: Path(path).write_text(make(graph))


def r_matrix(graph):
    frame = nx.to_pandas_adjacency(graph)
    rows = [(f'"{node}"', *row) for node, row in zip(graph, frame.to_numpy(), strict=True)]
    return lines([[f'"{node}"' for node in graph], *rows])


def sif(graph):
    rows = map(str.split, nx.generate_adjlist(graph))
    return lines((node, "pp", *others) if others else (node,) for node, *others in rows)


# Each: the extension, its writer, and the settings that answer a question about it.
MATRIX, LIST = {"format": "matrix"}, {"format": "adjlist"}
EDGE_LISTS = {
    "csv": ("csv", lambda g, p: edges(g).to_csv(p, index=False), {}),
    "indexed csv": ("csv", lambda g, p: edges(g).to_csv(p), {}),
    "parquet": ("parquet", lambda g, p: edges(g).to_parquet(p), {}),
    "records": ("json", lambda g, p: edges(g).to_json(p, orient="records"), {}),
    "edgelist": ("txt", nx.write_edgelist, {"header": False}),
    "two rows": (
        "txt",
        text(lambda g: lines(zip(*g.edges, strict=True))),
        {"format": "edge_index"},
    ),
}
NAMED = {
    "matrix": ("csv", lambda g, p: nx.to_pandas_adjacency(g).to_csv(p), MATRIX),
    "shuffled matrix": ("csv", lambda g, p: nx.to_pandas_adjacency(g)[::-1].to_csv(p), MATRIX),
    "headed matrix": ("csv", lambda g, p: nx.to_pandas_adjacency(g).to_csv(p, index=False), MATRIX),
    "R's matrix": ("txt", text(r_matrix), MATRIX),
    "sheet": ("xlsx", lambda g, p: nx.to_pandas_adjacency(g).to_excel(p, startcol=1), MATRIX),
    "parquet matrix": (
        "parquet",
        lambda g, p: nx.to_pandas_adjacency(nx.relabel_nodes(g, str)).to_parquet(p),
        MATRIX,
    ),
    "networkx's list": ("txt", nx.write_adjlist, LIST),
    "list": ("txt", text(lambda g: lines(neighbours(g))), LIST),
    "list with commas": ("csv", text(lambda g: lines(neighbours(g), ",")), LIST),
    "list with colons": ("txt", text(lambda g: lines((f"{n}:", *g[n]) for n in g)), LIST),
    "graphml": ("graphml", nx.write_graphml, {}),
    "gexf": ("gexf", nx.write_gexf, {}),
    "gml": ("gml", nx.write_gml, {}),
    "pajek": ("net", nx.write_pajek, {}),
    "sif": ("sif", text(sif), {}),
    "node-link": ("json", text(lambda g: json.dumps(nx.node_link_data(g, edges="links"))), {}),
    "adjacency": ("json", text(lambda g: json.dumps(nx.adjacency_data(g))), {}),
    "cytoscape": ("cyjs", text(lambda g: json.dumps(nx.cytoscape_data(g))), {}),
    "lists": ("json", text(lambda g: json.dumps(nx.to_dict_of_lists(g))), {}),
}
NUMBERED = {
    "savetxt": ("txt", lambda g, p: np.savetxt(p, nx.to_numpy_array(g)), MATRIX),
    "npy": ("npy", lambda g, p: np.save(p, nx.to_numpy_array(g)), {}),
    "npz": ("npz", lambda g, p: scipy.sparse.save_npz(p, nx.to_scipy_sparse_array(g)), {}),
    "edges npz": ("npz", lambda g, p: np.savez(p, edges=g.edges, node_labels=list(g)), {}),
    "mtx": ("mtx", lambda g, p: scipy.io.mmwrite(p, nx.to_scipy_sparse_array(g)), {}),
    "mat": ("mat", lambda g, p: scipy.io.savemat(p, {"S": nx.to_scipy_sparse_array(g) * 1.0}), {}),
}
LAYOUTS = EDGE_LISTS | NAMED | NUMBERED


@st.composite
def graphs(draw):
    nodes = draw(st.integers(5, 25))
    graph = nx.gnm_random_graph(nodes, draw(st.integers(5, 3 * nodes)), draw(st.integers(0, 999)))
    if draw(st.booleans()):
        weights = st.sampled_from([1, 2, 3, 0.5, 7.25])
        nx.set_edge_attributes(graph, {edge: draw(weights) for edge in graph.edges}, "weight")
    return graph


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=12)
@given(graphs(), st.sampled_from([int, lambda n: n + 1, "n{}".format]))
def test_a_random_graph_comes_back_from_every_layout(pairs, layout, graph, name_of):
    extension, write, answer = LAYOUTS[layout]
    if layout in EDGE_LISTS:
        graph.remove_nodes_from(list(nx.isolates(graph)))
    graph = graph if layout in NUMBERED else nx.relabel_nodes(graph, name_of)
    write(graph, path := f"{next(FILES)}.{extension}")
    try:
        (network,) = read_networks(path)
    except GraphbenchError as question:
        assert answer in advice(question), Path(path).read_text()
        (network,) = read_networks(path, **answer)
    assert set(network.graph.ids) == set(map(str, graph))
    assert set(map(frozenset, pairs(network))) == {frozenset(map(str, e)) for e in graph.edges}
    assert (network.self_loops, network.duplicates) == (0, 0)


def advice(error):
    """The settings that a message offers."""
    found = re.findall(r"data\.(\w+)=(\[.*?\]|\w+)", str(error))
    return [{key: yaml.safe_load(value)} for key, value in found]


def described(network):
    """Its edges as `a-b`, and then its isolated nodes."""
    ids, graph = network.graph.ids, network.graph
    return " ".join([*map("-".join, ids[graph.edges.T.numpy()]), *ids[graph.degree.numpy() == 0]])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Matrices
        ("0,1,1\n1,0,0\n1,0,0\n", "0-1 0-2"),
        ("Trade\n\nnode;a;b;c;\na;;0,5;;\nb;0,5;;2;\nc;;2;;\n", "a-b b-c"),
        (",a,b,c\na,-\nb,1,-\nc,0,1,-\n", "a-b b-c"),
        ('"","V1","V2","V3"\n"1",0,2,0\n"2",2,0,5\n"3",0,5,0\n', "1-2 2-3"),
        ('"","X7","a.b"\n"7",FALSE,TRUE\n"a b",TRUE,FALSE\n', "7-a b"),
        (",0,1,2\nu,0,1,0\nv,1,0,1\nw,0,1,0\n", "u-v v-w"),
        ("a 0 1 0\nb 1 0 1\nc 0 1 0\n", "a-b b-c"),
        # Adjacency lists
        ("a: b, c\nb: c\nd:\n", "a-b a-c b-c d"),
        ("node\tneighbours\na\tb,c\nb\ta,c\nc\ta,b\n", "a-b a-c b-c"),
        ('id,friends\n1,"[2, 3]"\n2,[1]\n4,[]\n', "1-2 1-3 4"),
        ("0 1 3\n1 0 2\n2 1 3\n3 2 0\n", "0-1 0-3 1-2 2-3"),
        ("My friends\na,b,c\nb,c\nc\n", "a-b a-c b-c"),
        ("s u v\nu v\nv\n", "s-u s-v u-v"),
        # Edge lists that only resemble those
        ("1 2\n2 3\n", "1-2 2-3"),
        ("1 2 3\n2 3 1\n3 1 2\n", "1-2 1-3 2-3"),
        ("1 2 5\n2 3 7\n", "1-2 2-3"),
        ("1 2 1 10\n2 3 1 11\n3 4 1 12\n1 3 1 13\n", "1-2 1-3 2-3 3-4"),
        ("0,1,4\n1,2,1\n2,3,9\n3,4,2\n4,0,3\n", "0-1 0-4 1-2 2-3 3-4"),
        ("from,to,x,y,z\n0,1,0,0,1\n0,2,0,1,0\n1,2,1,0,0\n", "0-1 0-2 1-2"),
        ("New York\tLos Angeles\nBoston\tNew York\n", "Boston-New York Los Angeles-New York"),
        # Ends
        ("V1\tV2\n1\t10\t20\n2\t20\t30\n", "10-20 20-30"),
        ('"from" "to"\n"x" 1 2\n"y" 2 3\n', "1-2 2-3"),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "(0, 0)-(0, 1) (0, 1)-(1, 1)"),
        ("from,to\n99999,1e+05\n", "99999-100000"),
        ("from,to\n1.0,2.0\n", "1.0-2.0"),
        ('"from","to"\n"NA","ZA"\n"AO",NA\n"BW",NA\n', "NA-ZA AO BW"),
        ("from,to\n1,2\n3,NA\nnan,4\n", "1-2 3 4"),
        ("from,to\nNA,ZA\nNA,BW\n", "BW-NA NA-ZA"),
        ("from,to,km\na,b,1\nb,c,2\nTotal,,3\n", "a-b b-c"),
        ("from,to\na,b\nb,c\nTotal,2\n", "a-b b-c"),
        ("from,to\nShell,BP\nTotal,BP\n", "BP-Shell BP-Total"),
        ("#a,#b\n# a note\n#b,c\nd,c\n", "#a-#b #b-c c-d"),
        ("from,to,relationship\na,b,kin\nb,c,\n", "a-b b-c"),
        ("user_id,friend_id\n1,1\n1,2\n2,3\n", "1-2 2-3"),
        ("user,item\nu1,i1\nu2,i1\n", "i1-u1 i1-u2"),
        ("% sym dynamic\n2 1 -1 12\n1 2 +1 10\n2 3 +1 11\n", "2-3 1"),
    ],
)
def test_one_reading_is_taken(read, text, expected):
    assert described(read(text)) == expected


RATINGS = "userId,movieId\n1,1\n1,2\n2,1\n"
INDEXED = "0,5,6\n1,6,8\n2,5,9\n3,7,5\n4,9,7\n"


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("a r b\nb r c\n", {"format": "triples"}, "a-b b-c"),
        ("1 r 2\n2 r 3\n", {"format": "edges"}, "1-r 2-r"),
        ("1 2\n2 3 5\n3 4\n", {"format": "edges"}, "1-2 2-3 3-4"),
        ("1 2\n2 3 5\n3 4\n", {"format": "adjlist"}, "1-2 2-3 2-5 3-4"),
        ("a b c\nb c\nc d\n", {"format": "adjlist"}, "a-b a-c b-c c-d"),
        ("0 1 2\n1 2 3\n", {"format": "edge_index"}, "0-1 1-2 2-3"),
        ("0 2 3\n4 0 0\n1 0 0\n", {"format": "matrix"}, "0-1 0-2"),
        (",x,y,z\na,1,0,1\nb,0,1,0\n", {"bipartite": True}, "a-x a-z b-y"),
        (",x,y\na,1,0\nb,0,1\n", {"bipartite": True}, "a-x b-y"),
        (",x,y\na,0,1\nb,1,0\n", {"bipartite": False}, "a-b"),
        (RATINGS, {"bipartite": True}, "left/1-right/1 left/1-right/2 left/2-right/1"),
        (RATINGS, {"bipartite": False}, "1-2"),
        ("outlet_id,sku_id\n1,1\n", {"bipartite": True}, "left/1-right/1"),
        (INDEXED, {"ends": [2, 3]}, "5-6 5-7 5-9 6-8 7-9"),
        (INDEXED, {"ends": [1, 2]}, "0-5 1-6 2-5 3-7 4-9"),
        ("0,1\n5,6\n6,7\n7,8\n8,9\n", {"header": True}, "5-6 6-7 7-8 8-9"),
        ("4 5\n1 2\n1 3\n1 4\n2 3\n3 4\n", {"header": True}, "1-2 1-3 1-4 2-3 3-4"),
        ("from,to\n1,2.0\n2,3.0\n", {"numeric_ids": True}, "1-2 2-3"),
        ("from,to\n1,1.0\n", {"numeric_ids": False}, "1-1.0"),
        ("from,to\n100000,1\n1e+05,2\n", {"numeric_ids": True}, "1-100000 2-100000"),
        ("from,to\na,b\nc,NA\nd,NA\n", {"missing_ids": ["NA"]}, "a-b c d"),
        ("from,to\na,b\nc,NA\nd,NA\n", {"missing_ids": []}, "NA-c NA-d a-b"),
        ("from,to\na,b\nc,\n", {"missing_ids": [""]}, "a-b c"),
        ("from,to\na,b\n#c,b\n", {"comments": False}, "#c-b a-b"),
        ("from,to\na,b\n#c,b\n", {"comments": True}, "a-b"),
        ("#c,b\na,b\n", {"comments": False}, "#c-b a-b"),
        ("#a,#b\n", {"comments": False}, "#a-#b"),
    ],
)
def test_following_the_advice_gives_the_graph(read, text, answer, expected):
    with pytest.raises(GraphbenchError) as question:
        read(text)
    assert answer in advice(question.value)
    assert described(read(text, **answer)) == expected


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("airport,reaches,lat1,lat2\na,b,10.5,20.5\nb,c,11.5,21.5\n", ["airport", "reaches"]),
        ("who,whom,start,end\na,b,1990,1995\nb,c,1991,1999\n", ["who", "whom"]),
        ("id,friend,strength\na,b,0.5\nb,c,0.7\n", ["id", "friend"]),
    ],
)
def test_columns_that_only_sound_like_ends(read, text, ends):
    with pytest.raises(GraphbenchError, match=r"which two of .* data\.ends"):
        read(text)
    assert described(read(text, ends=ends)) == "a-b b-c"


@pytest.mark.parametrize("options", [{}, {"header": False}, {"header": False, "index": False}])
def test_a_matrix_that_is_longer_than_the_sample(options):
    graph = nx.gnm_random_graph(250, 600, seed=0, directed=True)
    pd.DataFrame(nx.to_numpy_array(graph) * 2.5).to_csv("m.csv", **options)
    rows = read_networks("m.csv")[0].edge_rows
    assert set(map(tuple, rows.ends.T.tolist())) == set(graph.edges)
    assert set(rows.columns["weight"].to_pylist()) == {2.5}


def test_a_layout_overrides_a_misleading_extension(read):
    banner = "%%MatrixMarket matrix coordinate pattern general\n"
    with pytest.raises(GraphbenchError, match=r"data\.format=edges"):
        read(f"{banner}% 3 3 2\n2 1\n3 2\n", "g.mtx")
    assert described(read(f"{banner}% 3 3 2\n2 1\n3 2\n", "g.mtx", format="edges")) == "1-2 2-3"
    assert described(read("a b\nb c\n", "g.net", format="edges")) == "a-b b-c"
    with pytest.raises(GraphbenchError, match=r"data\.format applies"):
        read(f"{banner}3 3 2\n2 1\n3 2\n", "h.mtx", format="edges")
