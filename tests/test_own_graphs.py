"""Default settings on users' own graphs and attributes."""

from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from scipy import sparse

import graphbench
from graphbench import GraphbenchError
from graphbench.data import Network
from graphbench.encoders.joined import Joined
from graphbench.experiment.seen_edges import SeenEdges
from graphbench.features import Columns
from graphbench.graph import Graph, SparseRows, dense
from graphbench.graph.subgraphs import sample_subgraph
from tests.helpers import inputs, model

GRAPH = nx.barabasi_albert_graph(200, 3, seed=0)
RNG = np.random.default_rng(0)
PEOPLE = pd.DataFrame({"age": RNG.normal(0.5, 0.01, 200), "income": RNG.normal(5e4, 1e4, 200)})
OLD = PEOPLE.age > 0.5
SHORT = "pretrain.epochs=3"
QUICK = (SHORT, "seeds=1", "task.splits=4")


def score(frame, encoder, metric="accuracy"):
    return frame[(frame.metric == metric) & (frame.encoder == encoder)].value.iloc[0]


def vectors(graph, attributes=None, *settings, **keywords):
    network = graphbench.load(graph, attributes=attributes)
    return graphbench.embed(network, *settings, **keywords).select_dtypes("number").to_numpy()


@pytest.mark.parametrize("features", [(), ("features=attributes",), ("recipe=best",)])
def test_attributes_are_used_whatever_their_scale(features):
    target = graphbench.load(GRAPH, labels=OLD, attributes=PEOPLE)
    assert score(graphbench.evaluate(target, *QUICK, *features), "identity") > 0.93


def test_attributes_that_the_source_lacks_join_the_output():
    target = graphbench.load(GRAPH, labels=OLD, attributes=PEOPLE)
    frame = graphbench.evaluate(target, *QUICK, source=nx.path_graph(30))
    assert score(frame, "gin") > 0.85
    assert any("2 attributes ('age', 'income')" in note for note in frame.attrs["notes"])


def test_joined_attributes_follow_their_nodes_into_a_sample():
    graph = graphbench.load(GRAPH, attributes=PEOPLE).graph
    columns = Columns.shared_by([graph]).with_scale_of([graph])
    wanted = torch.tensor([150, 7])
    part = sample_subgraph(graph, 5, wanted, hops=2)
    z = Joined(model().encoder, columns).inner(part.graph, torch.ones(len(part.graph.origin), 4))
    assert torch.equal(z[part.wanted, -2:], columns.scaled(graph)[wanted])


def test_joined_attributes_keep_the_first_graphs_scale(cli):
    nx.write_edgelist(GRAPH, "edges.txt", data=False)
    PEOPLE.to_csv("now.csv")
    (PEOPLE + 1e4).to_csv("later.csv")
    embed = ("embed", "data=file", "data.target=edges.txt")
    cli(*embed, "data.attributes=now.csv", "recipe=best", SHORT, "out=now")
    cli(*embed, "data.attributes=later.csv", "checkpoint=now/encoder.pt", "out=later")
    now, later = (pd.read_parquet(f"{n}/embeddings.parquet").iloc[:, -1] for n in ("now", "later"))
    income = PEOPLE.income
    np.testing.assert_allclose(now, (income - income.mean()) / income.std(ddof=0), atol=1e-4)
    np.testing.assert_allclose(later - now, 1e4 / income.std(ddof=0), atol=1e-4)
    assert "has 0 attributes" in cli(*embed, "checkpoint=now/encoder.pt")[2]


def test_a_checkpoint_matches_columns_by_name_and_refuses_others():
    checkpoint = graphbench.pretrain(graphbench.load(GRAPH, attributes=PEOPLE), SHORT)
    checkpoint.save("encoder.pt")
    expected = vectors(GRAPH, PEOPLE, checkpoint=checkpoint)
    assert not np.allclose(expected, vectors(GRAPH, PEOPLE.assign(age=0.5), checkpoint=checkpoint))
    renamed = PEOPLE.assign(aaa=1.0)[["income", "aaa", "age"]].rename(columns=str.upper)
    for same in (renamed, PEOPLE.to_numpy()):
        np.testing.assert_array_equal(vectors(GRAPH, same, checkpoint="encoder.pt"), expected)
    for other in (PEOPLE.set_axis(["height", "zip"], axis=1), PEOPLE[["age"]], None):
        with pytest.raises(GraphbenchError, match=r"reads 2 attributes \('age', 'income'\)"):
            vectors(GRAPH, other, checkpoint="encoder.pt")


def test_sources_with_other_columns_give_the_encoder_those_they_share():
    tables = (PEOPLE.assign(aaa=1.0), PEOPLE.assign(zip=2.0))
    checkpoint = graphbench.pretrain([graphbench.load(GRAPH, attributes=t) for t in tables], SHORT)
    assert checkpoint.columns.names == ("age", "income")
    assert checkpoint.columns.shift == pytest.approx(PEOPLE.mean().tolist())


@pytest.mark.parametrize("scaling", ["none", "rows", "columns", "auto"])
def test_sparse_attributes_give_the_inputs_of_dense_ones(scaling):
    matrix = sparse.random_array((20, 300), density=0.02, rng=0, dtype=np.float32)
    both = (SparseRows.from_scipy(matrix), torch.from_numpy(matrix.toarray()))
    settings = ("features=attributes", f"features.attributes.scaling={scaling}")
    found = [inputs(Graph.from_edges([0], [1], 20, attributes=x), *settings) for x in both]
    torch.testing.assert_close(*map(dense, found))


def test_words_and_categories_keep_their_zeros():
    x = torch.tensor([[0, 1, 5], [0, 1, 7], [0, 0, 5], [4.0, 1, 7]])
    graph = Graph.from_edges([0], [1], 4, attributes=x)
    scaled = Columns(3).with_scale_of([graph]).scaled(graph)
    assert scaled.T.tolist() == [[0, 0, 0, 1], [1, 1, 0, 1], [-1, 1, -1, 1]]


def test_the_features_control_sees_large_degrees():
    graph = nx.gnp_random_graph(300, 0.25, seed=0)
    degree = pd.Series(dict(graph.degree))
    assert degree.min() > 31
    frame = graphbench.evaluate(graph, *QUICK, labels=degree > degree.median())
    assert score(frame, "identity") > 0.95


def test_a_rare_class_is_in_every_test_part():
    frame = graphbench.evaluate(GRAPH, *QUICK, labels=np.arange(200) % 50 == 7)
    # One of each test part's 40 nodes is of the rare class.
    assert score(frame, "majority", "macro_f1") == pytest.approx(39 / 79)
    assert score(frame, "majority", "ap") == pytest.approx(1 / 40)


def test_the_vectors_of_several_graphs_can_be_compared():
    checkpoint = graphbench.pretrain(GRAPH, SHORT)
    ring, clique = nx.cycle_graph(20), nx.complete_graph(20)
    both = graphbench.embed([ring, clique], checkpoint=checkpoint, level="graphs")
    assert not np.allclose(*both.select_dtypes("number").to_numpy(), atol=1)
    # A node's vector follows from its surroundings, whatever else is in the graph.
    beside = vectors(nx.disjoint_union(ring, clique), checkpoint=checkpoint)
    np.testing.assert_allclose(beside[:20], vectors(ring, checkpoint=checkpoint), atol=1e-5)


@pytest.mark.parametrize("kind", ["parquet", "npz", "csv"])
@pytest.mark.parametrize("features", [(), ("features=precomputed",)])
def test_embeddings_are_not_tested_on_the_edges_that_they_saw(cli, kind, features):
    nx.write_edgelist(GRAPH, "seen.txt", data=False)
    nx.write_edgelist(nx.random_regular_graph(4, 200, seed=0), "other.txt", data=False)
    cli("embed", "data=file", "data.target=seen.txt", SHORT, f"format={kind}", "out=run")
    link = ("data=file", f"data.attributes=run/embeddings.{kind}", "task=link", "dry_run=true")
    assert "seen" in cli(*link, *features, "data.target=seen.txt")[2]
    # A CSV has no room for the record, so it is refused on any edges.
    assert cli(*link, *features, "data.target=other.txt")[0] == (kind == "csv")


def test_embeddings_in_memory_are_guarded_too():
    target = graphbench.load(GRAPH, attributes=graphbench.embed(GRAPH, SHORT))
    with pytest.raises(GraphbenchError, match="have seen edges"):
        graphbench.evaluate(target, task="link")


def test_a_small_target_is_found_inside_a_large_source():
    ends = np.random.default_rng(0).integers(50_000, size=(2, 300_000))
    source = Network.from_edges("g", *ends, 50_000)
    seen = SeenEdges.from_text(SeenEdges.of([source], [source.graph]).to_text())
    for seed in range(50):
        rng = np.random.default_rng(seed)
        assert seen.include(source, torch.from_numpy(ends[:, rng.integers(300_000, size=8)]))
        assert not seen.include(source, torch.from_numpy(rng.integers(50_000, size=(2, 8 + seed))))


def test_one_long_id_does_not_swell_an_npz(cli):
    rows = [f"{node},{node + 1}" for node in range(3000)]
    Path("edges.csv").write_text("\n".join(["source,target", *rows, "0," + "x" * 3000]))
    cli("embed", "data=file", "data.target=edges.csv", "pretrain=none", "format=npz", "out=run")
    assert Path("run/embeddings.npz").stat().st_size < 1e6
    assert np.load("run/embeddings.npz")["node"][[5, -1]].tolist() == ["5", "x" * 3000]
