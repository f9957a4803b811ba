from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from tests.helpers import results

FILE = ("data=file", "data.target=edges.csv")


@pytest.fixture(autouse=True)
def edges(isolated):
    Path("edges.csv").write_text("source,target\n007,7\n7,NA\nNA,7\nNA,NA\nb,c\nd,d\n")


def test_inspect_counts_what_was_read(cli):
    Path("labels.csv").write_text("node,label\nb,x\n7,y\n")
    status, printed, _ = cli("inspect", *FILE, "data.labels=labels.csv", "out=run")
    assert status == 0
    assert Path("run/graphs.csv").read_text().split() == [
        "graph,nodes,edges,self_loops,duplicates,isolated,components,labelled",
        "edges,6,3,2,1,1,3,2",
    ]
    assert "6 nodes" in printed
    assert Path("run/degrees.png").is_file()


def test_the_three_formats_hold_the_same_vectors_by_id(cli):
    Path("edges.csv").write_text("source,target\n007,7\n7,NA\nb,c\nd,d\n")
    for kind in ("parquet", "npz", "csv"):
        assert cli("embed", *FILE, "pretrain.epochs=2", f"format={kind}", f"out={kind}")[0] == 0
    parquet = pd.read_parquet("parquet/embeddings.parquet").set_index("node")
    npz = np.load("npz/embeddings.npz")
    csv = pd.read_csv("csv/embeddings.csv", dtype={"node": str}, keep_default_na=False).set_index(
        "node"
    )
    assert list(parquet.index) == list(npz["node"]) == list(csv.index)
    assert '\n"007",' in Path("csv/embeddings.csv").read_text()
    np.testing.assert_array_equal(parquet, npz["vectors"])
    np.testing.assert_allclose(parquet, csv, rtol=1e-6)
    np.testing.assert_allclose(parquet.loc["007"], parquet.loc["NA"], atol=1e-5)
    assert not np.allclose(parquet.loc["007"], parquet.loc["7"])


def test_a_graphs_vector_is_the_sum_of_its_nodes(cli):
    Path("set").mkdir()
    for size in (4, 6, 9):
        nx.write_edgelist(nx.wheel_graph(size), f"set/wheel{size}.txt", data=False)
    common = ("embed", "data=file", "data.target=set", "data.collection=true", "pretrain.epochs=2")
    assert cli(*common, "out=nodes")[0] == cli(*common, "level=graphs", "out=graphs")[0] == 0
    nodes, whole = (pd.read_parquet(f"{level}/embeddings.parquet") for level in ("nodes", "graphs"))
    assert whole.graph.tolist() == ["wheel4", "wheel6", "wheel9"]
    np.testing.assert_allclose(
        nodes.drop(columns="node").groupby("graph").sum(), whole.iloc[:, 1:], atol=1e-4
    )


def test_saved_embeddings_come_back_as_precomputed_features(cli):
    nx.write_gml(nx.karate_club_graph(), "karate.gml")
    karate = ("data=file", "data.target=karate.gml")
    cli("embed", *karate, "pretrain.epochs=2", "out=embedded")
    scoring = (*karate, "data.labels=club", "seeds=1", "controls=false")
    cli(*scoring, "checkpoint=embedded/encoder.pt", "out=encoder")
    cli(
        *scoring,
        "data.attributes=embedded/embeddings.parquet",
        "features=precomputed",
        "encoder=identity",
        "pretrain=none",
        "out=vectors",
    )
    assert results("vectors").value.tolist() == results("encoder").value.tolist()
