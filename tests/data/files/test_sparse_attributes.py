import json

import pytest

from graphbench.data.files import Files
from graphbench.errors import GraphbenchError
from graphbench.graph import SparseRows, dense

EDGES = "c,b\nb,a\n"


@pytest.mark.parametrize(
    ("name", "text", "options", "names"),
    [
        ("x.json", '{"c": [2, 0, 2], "a": [1], "b": [], "stray": [0]}', {}, None),
        ("x.json", '{"c": ["r", "p"], "a": ["q"]}', {}, ("p", "q", "r")),
        ("x.csv", "node_id,feature_id,value\nc,2,1\nc,0,1\na,1,1\n", {}, None),
        ("x.csv", "node,word\nc,r\nc,p\na,q\n", {}, ("p", "q", "r")),
        ("x.txt", "c 2 1\nc 0 1\na 1 1\n", {}, None),
        ("x.csv", "id,j,n\nc,2,1\nc,0,1\na,1,1\n", {"sparse_attributes": True}, None),
    ],
)
def test_listed_columns_stay_sparse(read, write, name, text, options, names):
    graph = read(EDGES, attributes=write(name, text), **options).graph
    assert isinstance(graph.attributes, SparseRows) and graph.attribute_names == names
    assert dense(graph.attributes).tolist() == [[0, 1, 0], [0, 0, 0], [1, 0, 1]]


def test_lists_of_one_length(read, write):
    table = write("x.json", '{"a": [0, 2], "b": [1, 0], "c": [1, 2]}')
    with pytest.raises(GraphbenchError, match=r"data\.sparse_attributes=false"):
        read(EDGES, attributes=table)
    vectors = read(EDGES, attributes=table, sparse_attributes=False).graph.attributes
    assert vectors.tolist() == [[0, 2], [1, 0], [1, 2]]
    listed = read(EDGES, attributes=table, sparse_attributes=True, attribute_width=4)
    assert dense(listed.graph.attributes)[0].tolist() == [1, 0, 1, 0]


def test_two_values_for_one_cell_are_refused(read, write):
    with pytest.raises(GraphbenchError, match="line 3: this node has another value for '0'"):
        read(EDGES, attributes=write("x.csv", "id,column,value\na,0,1\na,0,2\n"))


def test_graphs_of_one_run_get_one_width(write):
    files = Files(
        source=write("s.csv", EDGES),
        target=write("t.csv", EDGES),
        source_attributes=write("s.json", '{"a": [0, 8], "b": [1]}'),
        attributes=write("t.json", '{"a": [0, 2], "b": [1]}'),
    )
    assert [network.graph.attributes.shape for network in files.networks(0)] == [(3, 9), (3, 9)]


def test_a_sparse_copy_of_the_labels_is_blanked_in_place(read, write):
    ring = "".join(f"{n},{(n + 1) % 30}\n" for n in range(30))
    labels = write("y.csv", "id,label\n" + "".join(f"{n},{n % 2}\n" for n in range(30)))
    lists = {n: [0, 1 + n % 3] if n % 2 else [1 + n % 3] for n in range(30)}
    network = read(ring, labels=labels, attributes=write("x.json", json.dumps(lists)))
    assert dense(network.graph.attributes).sum(0).tolist() == [0, 10, 10, 10]
    assert "as a copy of the labels" in network.notes[0]
