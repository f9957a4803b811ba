import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.metrics import roc_auc_score
from torch.testing import assert_close

import graphbench
from graphbench import GraphbenchError
from graphbench.features.flows import Flow, Flows, shared_by, summarise
from graphbench.graph import Graph
from tests.helpers import random_graph
from tests.payments import payments

STATISTICS = ["sum", "mean", "min", "max", lambda cells: cells.std(ddof=0)]


def graph_of(frame, **options):
    return graphbench.load(frame, **options).graph


@pytest.mark.parametrize(("side", "own", "other"), [("out", 1, 2), ("in", 2, 1)])
def test_against_pandas(side, own, other):
    frame, _ = payments()
    frame.loc[::7, "amount"] = frame.loc[::9, "channel"] = None
    frame["phase"] = (frame.date - frame.date.min()) / (frame.date.max() - frame.date.min())
    groups, others = frame.groupby(frame.columns[own]), frame.columns[other]
    links = set(zip(frame.sender, frame.receiver, strict=True))
    mutual = np.bincount([a for a, b in links if (b, a) in links], minlength=60)
    graph = graph_of(frame, edge_values=["amount", "channel"])
    expected = {
        Flow("degree", side): np.log1p(groups[[others]].nunique()),
        Flow("count", side): np.log1p(groups.size().to_frame()),
        Flow("numbers", side, "amount"): np.arcsinh(groups.amount.agg(STATISTICS)),
        Flow("category", side, "channel", "cash"): groups[["channel"]].agg(
            lambda cells: (cells == "cash").mean()
        ),
        Flow("time", side): groups.phase.agg([*STATISTICS[1:], np.ptp]),
        Flow("reciprocity", "out"): pd.DataFrame(
            [np.log1p(mutual), mutual / graph.degree.numpy()]
        ).T,
    }
    for summary, table in expected.items():
        assert summary in shared_by([graph])
        table = table.reindex(range(60)).fillna(0).to_numpy(np.float32)
        assert_close(summarise(graph, (summary,)), torch.tensor(table))


@given(st.permutations(range(60)), st.booleans())
def test_ids_and_dates_do_not_matter_and_direction_does(numbers, directed):
    frame, numbers = payments()[0], np.array(numbers)
    x = Flows()(graph_of(frame, directed=directed))
    ends = numbers[frame[["sender", "receiver"]]]
    ends = ends if directed else np.sort(ends, axis=1)
    moved = frame.assign(
        sender=ends[:, 0], receiver=ends[:, 1], date=frame.date + pd.Timedelta("9D")
    )
    assert_close(Flows()(graph_of(moved, directed=directed))[numbers], x)
    turned = frame.assign(sender=frame.receiver, receiver=frame.sender)
    assert torch.allclose(Flows()(graph_of(turned, directed=directed)), x) is not directed


def test_listing_each_edge_both_ways_changes_nothing():
    once = pd.DataFrame({"source": [0, 0, 1], "target": [1, 1, 2], "weight": [2.0, 3, 7]})
    twice = pd.concat([once, once.assign(source=once.target, target=once.source)])
    assert_close(Flows()(graph_of(twice)), Flows()(graph_of(once)))
    assert Flows()(graph_of(once))[:, 1].sinh().round().tolist() == [5, 12, 7]
    assert Flows()(random_graph()).shape == (30, 0)


def test_members_keep_their_flows_through_union_and_select():
    graphs = [graph_of(payments(seed=s, month=f"2024-0{s}-01")[0]) for s in (1, 2)]
    both, summaries = Graph.union([graphs[0], random_graph(), graphs[1]]), shared_by(graphs)
    expected = summarise(graphs[1], summaries)
    assert_close(summarise(both, summaries)[90:], expected)
    assert_close(summarise(both.select(torch.tensor([2, 0]))[0], summaries)[:60], expected)


def test_trees_on_flows_match_hand_made_features_on_the_next_month():
    def by_hand(frame):
        parts = [
            frame.groupby(end).amount.agg(["size", "sum", "mean"]) for end in frame.columns[1:3]
        ]
        return pd.concat(parts, axis=1).sort_index().fillna(0).to_numpy()

    (first, known), (second, truth) = (payments(1500, 15_000, seed) for seed in (0, 1))
    scores = []
    for features in (by_hand, lambda frame: Flows()(graph_of(frame))):
        trees = ExtraTreesClassifier(100, random_state=0).fit(features(first), known)
        scores.append(roc_auc_score(truth, trees.predict_proba(features(second))[:, 1]))
    assert scores[1] > max(scores[0] - 0.02, 0.95)


def test_a_checkpoint_matches_values_by_name():
    frame, _ = payments()
    encoder = graphbench.pretrain(frame, "pretrain.epochs=1", features="flows", pretrain="dgi")
    encoder.save("encoder.pt")

    def embed(frame, **options):
        return graphbench.embed(graphbench.load(frame, **options), checkpoint="encoder.pt")

    pd.testing.assert_frame_equal(embed(frame[frame.columns[::-1]]), embed(frame))
    assert embed(frame.replace({"channel": {"cash": "crypto"}})).shape == embed(frame).shape
    with pytest.raises(GraphbenchError, match="lacks 'amount'"):
        embed(frame.drop(columns="amount"))
    with pytest.raises(GraphbenchError, match=r"data\.directed=true"):
        embed(frame, directed=False)


def test_flows_that_the_source_lacks_join_the_output(cli):
    frame, _ = payments()
    frame.to_csv("target.csv", index=False)
    pd.DataFrame(random_graph().edges.T, columns=["u", "v"]).to_csv("source.csv", index=False)
    graphs = "data=file", "data.source=source.csv", "data.target=target.csv", "data.time=date"
    status, _, messages = cli("embed", *graphs, "pretrain.epochs=1", "out=out", "store=null")
    assert status == 0, messages
    vectors = pd.read_parquet("out/embeddings.parquet").to_numpy()[:, 33:].astype(np.float32)
    assert_close(torch.from_numpy(vectors), Flows()(graph_of(frame)))
