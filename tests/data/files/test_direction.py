"""Which files are directed, and which of their columns are values and times."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from graphbench.data.files import read_networks
from graphbench.data.memory import to_network
from graphbench.errors import GraphbenchError
from tests.payments import payments

ONCE = np.array(nx.gnm_random_graph(30, 80, seed=0).edges)
TURNED = np.where(np.random.default_rng(0).random((80, 1)) < 0.5, ONCE, ONCE[:, ::-1])


def and_back(ends, count):
    return np.vstack([ends, ends[:count, ::-1]])


@pytest.mark.parametrize(
    ("ends", "names", "directed", "reason"),
    [
        (TURNED, ["source", "target"], False, "nothing shows"),
        (TURNED, ["from", "to"], False, "nothing shows"),
        (TURNED, ["payer_id", "payee_id"], True, "its columns"),
        (and_back(TURNED, 20), ["source", "target"], True, "25% of its pairs"),
        (and_back(TURNED, 2), ["source", "target"], False, "nothing shows"),
        (and_back(TURNED, 80), ["source", "target"], False, "its edges are listed both ways"),
        (and_back(ONCE, 20), ["source", "target"], False, "its ends are sorted"),
    ],
)
def test_the_rule_and_its_note(ends, names, directed, reason):
    frame = pd.DataFrame(ends, columns=names)
    network = to_network(frame)
    assert network.graph.directed is directed
    assert f"; {'' if directed else 'un'}directed, since {reason}" in network.notes[0]
    assert to_network(frame, directed=not directed).graph.directed is not directed


@pytest.mark.parametrize(
    ("ends", "directed"), [(TURNED, True), (ONCE, False), (and_back(ONCE, 80), False)]
)
def test_a_matrix_is_directed_unless_symmetric_or_triangular(ends, directed):
    matrix = np.zeros((30, 30))
    matrix[*ends.T] = 2
    graph = to_network(matrix).graph
    assert (graph.directed, graph.edge_list.counts.sum()) == (directed, 80)


def test_an_undirected_edge_of_a_mixed_file_runs_both_ways(read):
    graph = read("Source,Target,Type\n0,1,Directed\n1,2,Undirected\n").graph
    assert graph.links.T.tolist() == [[0, 1], [1, 2], [2, 1]]


def test_a_plain_list_holds_nothing_more():
    for ends in (ONCE, and_back(ONCE, 80)):
        frame = pd.DataFrame(ends, columns=["source", "target"]).assign(weight=1)
        assert to_network(frame).graph.edge_list is None


def test_ids_text_and_copies_of_a_nodes_label_are_no_values():
    frame, rare = payments()
    frame = frame.assign(
        serial=np.random.default_rng(0).permutation(400),
        code=np.random.default_rng(0).integers(10**11, 10**12, 400),
        merchantId=frame.index % 7,
        memo=[f"invoice {row}" for row in frame.index],
        flagged=rare[frame.sender].to_numpy(),
        fee=[f"${row * 7.5:,.2f}" for row in frame.index],
    ).rename(columns={"code": "long"})
    frame.to_csv("g.csv", index=False)
    rows = read_networks("g.csv")[0].graph.edge_list
    assert list(rows.values) == ["amount", "channel", "fee"]
    assert rows.values.fee.tolist() == (frame.index * 7.5).tolist()
    assert rows.times.tolist() == [each.timestamp() for each in frame.date]
    assert not rows.split_by_time
    assert list(read_networks("g.csv", edge_values=[4])[0].graph.edge_list.values) == ["amount"]


def test_a_headerless_file_has_its_time_recognised(read):
    rows = read("6,2,4,1289241911.7\n6,5,-2,1289241941.5\n1,15,4,1289243140\n").graph.edge_list
    assert rows.values.to_dict("list") == {"column 3": [4, -2, 4]}
    assert rows.times.tolist() == [1289241911.7, 1289241941.5, 1289243140]


def test_vectors_become_columns():
    graph = nx.Graph([(0, 1, {"v": [1.0, 2.0]}), (1, 2, {}), (2, 3, {"v": [3.0, 4.0]})])
    values = to_network(graph).graph.edge_list.values.fillna(-1)
    assert values.to_dict("list") == {"v.0": [1, -1, 3], "v.1": [2, -1, 4]}


def test_a_cutoff_is_the_file_without_its_later_rows():
    frame, _ = payments(200)
    cut = to_network(frame, cutoff="2024-01-10").graph
    assert cut.digest == to_network(frame[frame.date <= "2024-01-10"][::-1]).graph.digest
    assert cut.num_nodes < to_network(frame).graph.num_nodes


@pytest.mark.parametrize("cells", [("31/01/2024", "02/03/2024"), (20240131, 20240302)])
def test_dates_in_other_forms(read, cells):
    text = f"from,to,date\na,b,{cells[0]}\nb,c,{cells[1]}\n"
    assert np.diff(read(text).graph.edge_list.times).tolist() == [31 * 86400]


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({}, {"edge_values": ["amont"]}, "Did you mean amount"),
        ({}, {"edge_values": ["tx_id"]}, "holds ids"),
        ({}, {"time": "channel"}, "is not a time"),
        ({}, {"cutoff": "soon"}, "is no date"),
        ({}, {"cutoff": "2020-01-01"}, "is before every 'date'"),
        ({"date": "01/02/2024"}, {"time": "date"}, "day or the month first"),
        ({"date": "x"}, {"cutoff": 3}, "Name it with data.time"),
    ],
)
def test_refusals(change, options, message):
    with pytest.raises(GraphbenchError, match=message):
        to_network(payments()[0].assign(**change), **options)
