import numpy as np
import pandas as pd
import pytest

from graphbench.errors import GraphbenchError

EDGES = "7,007\n007,NA\nNA,é\n"  # the nodes' order is 7, 007, NA, é
VECTORS = [[1, 0.5], [2, -1.5], [3, 2.5], [4, 3.5]]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("node,label\né,x\nNA,y\n7,x\n", {}),
        ("7 x\nNA y\ne\u0301 x\n", {}),
        ("Classes\n\nCLASS;ID\nx;7\n;007\ny;NA\nx;é\nx;7\n", {}),
        ("# id\tlabel\nstray\tz\n7\tx\nNA\ty\né\tx\n", {}),
        (",kind,airport\n0,x,7\n1,y,NA\n2,x,é\n", {}),
        ("Id,Label,team\n7,p,x\nNA,q,y\né,r,x\n", {"label_column": "team"}),
        ("x,7\ny,NA\nx,é\n", {"id_column": 2}),
    ],
)
def test_labels_join_by_id(read, write, text, options):
    labels = read(EDGES, labels=write("labels.csv", text), **options).labels
    assert (labels.classes, labels.values.tolist()) == (("x", "y"), [0, -1, 1, 0])


def test_a_class_may_be_named_like_a_heading(read, write):
    labels = read(EDGES, labels=write("l.csv", "NA,sink\né,source\n7,target\n")).labels
    assert labels.values.tolist() == [2, -1, 0, 1]


@pytest.mark.parametrize("cell", ["NA", "#N/A", "N/A", "n/a", "NaN", "NULL", "None", "<NA>", "?"])
def test_a_missing_value_is_no_class(read, write, cell):
    network = read(EDGES, labels=write("l.csv", f"id,label\n7,{cell}\n007,x\nNA,y\né,y\n"))
    assert (network.labels.classes, network.labels.values.tolist()) == (("x", "y"), [-1, 0, 1, 1])
    assert f"sizes 'y' 2, 'x' 1; dropped 1 label as missing ('{cell}' 1)" in network.notes[0]


@pytest.mark.parametrize(
    ("cells", "missing", "classes"),
    [
        ("NA EU EU AS", [], ("AS", "EU", "NA")),
        ("NA EU Unknown AS", "unknown", ("AS", "EU", "NA")),
        ("-1.0 0.0 1.0 1", [-1], ("0", "1")),
        ("none mild - Na", None, ("-", "Na", "mild", "none")),
        ("10.0 - 2 10", None, ("2", "10")),
    ],
)
def test_which_cells_are_classes(read, write, cells, missing, classes):
    rows = map(",".join, zip(["7", "007", "NA", "é"], cells.split(), strict=True))
    table = write("l.csv", "\n".join(["id,label", *rows]))
    assert read(EDGES, labels=table, missing=missing).labels.classes == classes


def test_unknown_ids_add_no_nodes_and_are_reported(read, write):
    network = read(EDGES, labels=write("l.csv", "id,class\n7,x\n8,y\n"))
    assert network.graph.num_nodes == 4
    assert network.notes[0].endswith(
        "1 of 4 nodes labelled in 1 class from l.csv "
        "('class' by 'id', utf-8 text, ignored 1 row with unknown ids: '8'); class sizes 'x' 1."
    )


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("node,0,1\né,4,3.5\nNA,3,2.5\n007,2,-1.5\n7,1,.5\nstray,,\n", {}),
        ("Who,Sizes,\nid,a,b\n7,1,.5\n007,2,-1.5\nNA,3,2.5\né,4,3.5\n", {}),
        ("7 1 5e-1\n007 2 -1.5\nNA 3 2.5\né 4 3.5\n", {}),
        ("a;b;Id\n1;0,5;7\n2;\u22121,5;007\n3;2,500;NA\n4;3,5;é\n", {}),
        (",a,b,label\n7,1,.5,0\n007,2,-1.5,0\nNA,3,2.5,1\né,4,3.5,1\n", {}),
        (
            "id,b,town,a\n7,.5,p,1\n007,-1.5,q,2\nNA,2.5,r,3\né,3.5,s,4\n",
            {"attribute_columns": ["a", "b"]},
        ),
    ],
)
def test_attributes_join_by_id(read, write, text, options):
    network = read(EDGES, attributes=write("x.csv", text), **options)
    assert network.graph.attributes.tolist() == VECTORS


@pytest.mark.parametrize("name", ["e.parquet", "e.csv", "e.npz", "e.xlsx", "lists.parquet"])
def test_embeddings_load_as_attributes(read, name):
    nodes, vectors = ["é", "NA", "007", "7"], np.array(VECTORS[::-1], np.float32)
    frame = pd.DataFrame({"node": nodes, "0": vectors[:, 0], "1": vectors[:, 1]})
    {
        "e.parquet": lambda: frame.to_parquet(name),
        "e.csv": lambda: frame.to_csv(name, index=False),
        "e.npz": lambda: np.savez(name, node=nodes, vectors=vectors),
        "e.xlsx": lambda: frame.to_excel(name, index=False),
        "lists.parquet": lambda: pd.DataFrame({"v": list(vectors)}, nodes).to_parquet(name),
    }[name]()
    assert read(EDGES, attributes=name).graph.attributes.tolist() == VECTORS


@pytest.mark.parametrize(
    ("column", "cell"),
    [("Fraud", lambda n: n % 5), ("flag", lambda n: n % 2), ("code", lambda n: 7 - 3 * (n % 2))],
    ids=["its name", "a copy", "a recoding"],
)
def test_the_labels_are_no_attribute_in_another_table(read, write, column, cell):
    ring = "".join(f"{n},{(n + 1) % 30}\n" for n in range(30))
    labels = write("y.csv", "id,fraud\n" + "".join(f"{n},{n % 2}\n" for n in range(24)))
    rows = "".join(f"{n},{cell(n)},{n % 2 + (n == 3)}\n" for n in range(30))
    network = read(ring, labels=labels, attributes=write("x.csv", f"id,{column},near\n{rows}"))
    assert network.graph.attribute_names == ("near",)
    assert network.graph.attributes.flatten().tolist() == [n % 2 + (n == 3) for n in range(30)]
    assert f"left out '{column}'" in network.notes[0]


def test_a_column_that_parts_a_few_labels_by_luck_stays(read, write):
    labels = write("y.csv", "id,label\n7,x\nNA,y\n")
    attributes = write("x.csv", "id,age\n7,1\n007,2\nNA,3\né,4\n")
    assert read(EDGES, labels=labels, attributes=attributes).graph.attribute_names == ("age",)


def test_the_label_column_is_never_an_attribute(read, write):
    table = write("nodes.csv", "id,team,age\n7,0,1\n007,0,2\nNA,1,3\né,1,4\n")
    network = read(EDGES, labels=table, attributes=table, label_column="team")
    assert network.labels.values.tolist() == [0, 0, 1, 1]
    assert network.graph.attributes.tolist() == [[1], [2], [3], [4]]


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("labels", "", "t.csv is empty"),
        ("labels", "id,label\n", "a header but no rows"),
        ("labels", "x\ny\n", "has one column"),
        ("labels", "id,label\n07,x\n", "no id matches a node of edges.csv. It has '07'"),
        ("labels", "7 1 2\n007 2\n", "several labels.*data.label_column=2"),
        ("labels", "id,label\n7,x\nNA,x\n7,y\n", "line 4: '7' has other labels"),
        ("labels", "id,label\n7,\n", "label is empty throughout"),
        ("labels", "id,a,b\n7,x,y\n", "'a', 'b'. Name their column with data.label_column"),
        ("labels", "id,name,label\n7,NA,x\nNA,7,y\n", "data.id_column"),
        ("attributes", "id,a\n7,1\nNA,1e99\n", "line 3: a is '1e99'"),
        ("attributes", "id;a\n7;1,234\n", "'1,234'.* decimals or thousands"),
        ("attributes", "id;a;b\n7;1.400;0,5\n", "could stand for decimals or thousands"),
        ("attributes", "id,a\n7,1\n7,2\n", "line 3: '7' has other attributes"),
        ("attributes", "id,label\n7,1\n", "no column beside its ids and labels"),
    ],
)
def test_refusals(read, write, key, text, message):
    with pytest.raises(GraphbenchError, match=message):
        read(EDGES, **{key: write("t.csv", text)})


def test_pickled_arrays_are_not_read(read):
    np.savez("e.npz", node=np.array(["7"], object), vectors=np.ones((1, 1)))
    with pytest.raises(GraphbenchError, match=r"cannot read e\.npz"):
        read(EDGES, attributes="e.npz")


def test_word2vec_vectors(read, write):
    table = write("v.emb", "4 2\né 4 3.5\nNA 3 2.5\n007 2 -1.5\n7 1 0.5\n")
    assert read(EDGES, attributes=table).graph.attributes.tolist() == VECTORS


@pytest.mark.parametrize(
    ("edges", "table", "options"),
    [
        ("1,2\n2,3\n", "1.0,x\n3.0,y\n", {}),
        ("1.0,2.0\n2.0,3.0\n", "id,label\n1,x\n3,y\n", {}),
        ("1,2\n2,3\n", "id,label,new_id\n901,x,1\n902,y,3\n", {}),
        ("#a,#b\nc,#b\n", "#a,x\nc,y\n", {}),
        ("user,item\n1,1\n2,1\n3,1\n", "user,label\n1,x\n3,y\n", {"bipartite": True}),
    ],
)
def test_other_spellings_of_an_id_join(read, write, edges, table, options):
    labels = read(edges, labels=write("l.csv", table), **options).labels
    assert labels.values.tolist()[:3] == [0, -1, 1]


def test_arrays_join_by_row_number(read):
    np.save("x.npy", [[1.0], [2], [3]])
    np.save("y.npy", [5, 4, 4])
    network = read("2,1\n1,0\n", labels="y.npy", attributes="x.npy")
    assert network.graph.attributes.tolist() == [[1], [2], [3]]
    assert network.labels.values.tolist() == [1, 0, 0]
