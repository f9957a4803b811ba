"""What the readers hand on beside the simple undirected graph."""

import json
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

from graphbench.data.files import read_networks
from graphbench.data.memory import to_network

ROWS = [("c", "a", 2.5), ("c", "a", 4.0), ("a", "c", 1.0), ("b", "b", 3.0)]
FRAME = pd.DataFrame(ROWS, columns=["sender", "receiver", "weight"])


def multigraph():
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from(ROWS)
    return graph


def saved(name, write):
    def network():
        write(name)
        return read_networks(name)[0]

    return network


@pytest.mark.parametrize(
    ("make", "directed"),
    [
        (saved("g.csv", FRAME.to_csv), None),
        (saved("g.parquet", FRAME.to_parquet), None),
        (saved("g.txt", lambda name: nx.write_edgelist(multigraph(), name)), None),
        (saved("g.graphml", lambda name: nx.write_graphml(multigraph(), name)), True),
        (saved("g.gexf", lambda name: nx.write_gexf(multigraph(), name)), True),
        (saved("g.gml", lambda name: nx.write_gml(multigraph(), name)), True),
        (saved("g.net", lambda name: nx.write_pajek(multigraph(), name)), True),
        (
            saved(
                "g.json",
                lambda name: Path(name).write_text(
                    json.dumps(nx.node_link_data(multigraph(), edges="edges"))
                ),
            ),
            True,
        ),
        (lambda: to_network(FRAME), None),
        (lambda: to_network(multigraph()), True),
    ],
)
def test_rows_keep_their_order_direction_repeats_and_values(make, directed):
    network = make()
    rows = network.edge_rows
    assert network.graph.ids[rows.ends.T].tolist() == [list(row[:2]) for row in ROWS]
    assert {name: cells.to_pylist() for name, cells in rows.columns.items()} == {
        "weight": [2.5, 4, 1, 3]
    }
    assert (rows.directed, network.graph.num_edges) == (directed, 1)


@pytest.mark.parametrize(
    ("text", "directed"),
    [
        ("# Directed graph (each pair once): g.txt\n1 2\n", True),
        ("# Undirected graph: g.txt\n1 2\n", False),
        ("% asym unweighted\n1 2\n", True),
        ("% sym unweighted\n1 2\n", False),
        ("Source,Target,Type\n1,2,Directed\n", True),
        ("head,relation,tail\n1,r,2\n", True),
        ("source,target\n1,2\n", None),
    ],
)
def test_a_table_may_state_its_direction(read, text, directed):
    assert read(text).edge_rows.directed is directed


def test_columns_are_typed_and_follow_their_rows(read):
    rows = read("payer,payee,n,code\n1,2,5,007\n3,NA,6,1\n2,1,,x\n", ends=[1, 2]).edge_rows
    assert (rows.ends.T.tolist(), rows.end_names) == ([[0, 1], [1, 0]], ("payer", "payee"))
    assert rows.columns["n"].to_pylist() == [5, None]
    assert rows.columns["code"].to_pylist() == ["007", "x"]


def test_a_collection_numbers_its_rows_throughout(write):
    write("set/a.csv", "from,to,w\ny,x,1\n")
    write("set/b.csv", "from,to\nx,y\n")
    rows = read_networks("set", collection=True)[0].edge_rows
    assert (rows.ends.T.tolist(), rows.columns["w"].to_pylist()) == ([[1, 0], [2, 3]], [1, None])
