from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.metrics import r2_score, roc_auc_score

import graphbench
from graphbench.errors import GraphbenchError
from tests.mules import by_hand, payments, trees_on

QUICK = ("controls=false", "workers=1")
# Only the views that a saved model keeps.
CARRIED = tuple(f"transfer.views.{view}=null" for view in ("communities", "labels", "lookalikes"))


def month(seed, **size):
    edges, nodes, truth, given = payments(seed, **size)
    edges.to_csv(f"payments{seed}.csv", index=False)
    nodes.to_csv(f"accounts{seed}.csv", index=False)
    given.to_csv(f"labels{seed}.csv")
    files = "data=file", f"data.target=payments{seed}.csv", f"data.attributes=accounts{seed}.csv"
    return files, by_hand(edges, nodes), truth, given


def hubs(nodes=300, seed=0):
    graph = nx.powerlaw_cluster_graph(nodes, 3, 0.6, seed=seed)
    return graph, pd.Series(dict(graph.degree))


def by_node(frame):
    return frame.set_index(frame.node.astype(int)).sort_index()


def test_payments_are_ranked_as_well_as_by_hand_and_so_is_next_month(cli):
    files, features, truth, given = month(0)
    status, printed, _ = cli("predict", *files, "data.labels=labels0.csv", "out=first")
    assert status == 0
    assert "NOTHING" not in printed
    rival = trees_on(features, given)
    later, later_features, later_truth, _ = month(1)
    assert cli("predict", *later, "model=first/model.pt", "format=csv", "out=second")[0] == 0

    first = pd.read_parquet("first/predictions.parquet")
    assert list(first) == ["node", "known", "prediction", "p_mule", "p_ok"]
    assert first.set_index("node").known.dropna().to_dict() == given.to_dict()
    for frame, rows, labels in (
        (first, features, truth.drop(given.index)),
        (pd.read_csv("second/predictions.csv"), later_features, later_truth),
    ):
        ours = frame.set_index("node").p_mule[labels.index]
        theirs = rival.predict_proba(rows.loc[labels.index])[:, 1]
        assert (
            roc_auc_score(labels == "mule", ours) > roc_auc_score(labels == "mule", theirs) - 0.02
        )


def test_other_ids_and_another_order_change_nothing_but_reversal_does():
    edges, _, _, given = payments(0, accounts=600)
    ends = ["sender", "receiver"]

    def predicted(edges, labels):
        return graphbench.predict(edges, *QUICK, labels=labels, save="model.pt").set_index("node")

    renamed = edges.assign(**{end: edges[end].str[::-1] for end in ends}).sample(frac=1)
    other = predicted(renamed, given.rename(lambda name: name[::-1]).sample(frac=1))
    first = predicted(edges, given)
    assert np.allclose(
        other.rename(lambda name: name[::-1]).p_mule[first.index], first.p_mule, atol=0.005
    )

    turned = edges.assign(sender=edges.receiver, receiver=edges.sender)
    again = graphbench.predict(turned, model="model.pt").set_index("node").p_mule[first.index]
    assert (
        again[given.index[given == "mule"]].mean()
        < 0.5 * first.p_mule[first.known == "mule"].mean()
    )


@pytest.mark.parametrize(
    "overrides",
    [
        CARRIED,
        ("encoder=gin", "pretrain=dgi", "pretrain.epochs=2", *CARRIED),
        ("probe=logistic",),
        ("encoder=gin", "pretrain=dgi", "pretrain.epochs=2", "probe=svm"),
        ("encoder=gcn", "transfer=post-finetune", "transfer.epochs=15", "probe=mlp"),
    ],
)
def test_a_saved_model_is_plain_data_and_predicts_the_same(overrides):
    graph, degree = hubs(120)
    labels = pd.cut(degree, [0, 3, 6, 999], labels=["low", "middle", "high"]).astype(str)[::2]
    first = graphbench.predict(graph, *QUICK, *overrides, labels=labels, folds=2, save="model.pt")
    again = graphbench.predict(graph, model="model.pt")
    assert torch.load("model.pt", weights_only=True)["version"] == 1
    assert np.allclose(first.filter(like="p_"), again.filter(like="p_"), atol=1e-5)
    assert np.allclose(first.filter(like="p_").sum(axis=1), 1)


def test_probabilities_are_calibrated():
    graph, degree = hubs(3000)
    chance = np.where(degree > 5, 0.7, 0.1)
    labels = pd.Series(np.where(np.random.default_rng(0).random(3000) < chance, "yes", "no"))
    frame = by_node(graphbench.predict(graph, *QUICK, labels=labels[::3]))
    said = frame.p_yes[frame.known.isna()]
    seen = (labels == "yes")[said.index].groupby(pd.qcut(said, 4), observed=True).mean()
    assert np.abs(seen - said.groupby(pd.qcut(said, 4), observed=True).mean()).max() < 0.1


def test_random_labels_are_called_unlearned():
    graph, _ = hubs()
    labels = pd.Series(np.random.default_rng(0).choice(["a", "b"], 300))[::2]
    frame = graphbench.predict(graph, *QUICK, labels=labels)
    assert any("NOTHING WAS LEARNED" in note for note in frame.attrs["notes"])
    assert frame.p_a[frame.known.isna()].between(0.3, 0.7).all()


def test_one_label_a_class_predicts_without_an_estimate():
    frame = graphbench.predict(nx.star_graph(9), labels={0: "hub", 1: "leaf"})
    assert by_node(frame).prediction.tolist() == ["hub", *["leaf"] * 9]
    assert not frame.attrs["quality"]
    assert any("cannot be estimated" in note for note in frame.attrs["notes"])


def test_numbers_and_several_labels():
    graph, degree = hubs()
    frame = by_node(graphbench.predict(graph, *QUICK, labels=np.log(degree)[::2]))
    assert r2_score(np.log(degree)[1::2], frame.prediction[1::2]) > 0.9
    several = pd.DataFrame({"big": degree > 5, "small": degree < 5}).astype(int)
    frame = by_node(graphbench.predict(graph, *QUICK, labels=several[::2]))
    wanted = np.select([degree > 5, degree < 5], ["big", "small"], "")
    assert (frame.prediction == wanted).mean() > 0.95


def test_a_list_of_positives_gets_a_ranking(cli):
    graph, degree = hubs()
    nx.to_pandas_edgelist(graph).to_csv("edges.csv", index=False)
    big = degree.index[degree > 10]
    Path("known.txt").write_text("".join(f"{node}\n" for node in big[::2]))
    assert (
        cli("predict", "data=file", "data.target=edges.csv", "data.labels=known.txt", "out=o")[0]
        == 0
    )
    frame = pd.read_parquet("o/predictions.parquet")
    assert set(frame.node[frame["rank"].isna()].astype(int)) == set(big[::2])
    assert frame.node[: len(big) // 2].astype(int).isin(big).mean() > 0.8


def test_groups_are_held_out_whole(cli):
    """Members of a group are alike and share a random label, which only a leak can predict."""
    rng = np.random.default_rng(0)
    group = np.arange(300) // 10
    nx.to_pandas_edgelist(nx.cycle_graph(300)).to_csv("edges.csv", index=False)
    table = pd.DataFrame({"label": rng.choice(["a", "b"], 30)[group], "site": group})
    table.rename_axis("node").to_csv("labels.csv")
    pd.DataFrame({"x": rng.random(30)[group]}).rename_axis("node").to_csv("x.csv")
    files = "data=file", "data.target=edges.csv", "data.labels=labels.csv", "data.attributes=x.csv"
    files += "transfer.views.trees.trees=10", *QUICK
    assert "NOTHING" not in cli("predict", *files, "data.label_column=label")[1]
    assert "NOTHING" in cli("predict", *files, "data.label_column=label", "data.groups=site")[1]


def test_whole_graphs(cli):
    Path("set").mkdir()
    for size in range(5, 25):
        for name, graph in (("ring", nx.cycle_graph(size)), ("star", nx.star_graph(size))):
            nx.to_pandas_edgelist(graph).to_csv(f"set/{name}{size}.csv", index=False)
    rows = [f"{name}{size},{name}\n" for size in range(5, 25, 3) for name in ("ring", "star")]
    Path("labels.csv").write_text("graph,label\n" + "".join(rows))
    files = "data=file", "data.target=set", "data.labels=labels.csv", "data.collection=true"
    assert cli("predict", *files, "out=o")[0] == 0
    frame = pd.read_parquet("o/predictions.parquet")
    assert len(frame) == 40
    assert frame.prediction.tolist() == frame.graph.str[:4].tolist()


@pytest.mark.parametrize("bipartite", [False, True])
def test_links_that_were_taken_out_are_suggested(bipartite):
    make = nx.complete_bipartite_graph if bipartite else lambda a, b: nx.complete_graph(a + b)
    graph = nx.disjoint_union_all([make(5, 5) for _ in range(20)])
    missing = {(start, start + 7) for start in range(0, 200, 10)}
    graph.remove_edges_from(missing)
    frame = graphbench.predict(graph, task="link", suggestions=1, save="model.pt")
    pairs = list(zip(frame.node.astype(int), frame.other.astype(int), strict=True))
    assert missing <= set(pairs)
    assert not any(graph.has_edge(*pair) for pair in pairs)
    assert graphbench.predict(graph, model="model.pt", suggestions=1).equals(frame)


def test_what_cannot_be_predicted_is_refused():
    graph, degree = hubs(60)
    with pytest.raises(GraphbenchError, match="no labels to learn from"):
        graphbench.predict(graph)
    with pytest.raises(GraphbenchError, match="takes task=node"):
        graphbench.predict(graph, task="cluster")
    graphbench.predict(graph, *QUICK, labels=degree > 4, save="model.pt")
    with pytest.raises(GraphbenchError, match=r"data\.directed=false"):
        graphbench.predict(nx.gn_graph(30, seed=0), model="model.pt")
    Path("model.pt").write_bytes(Path("model.pt").read_bytes()[:-50])
    with pytest.raises(GraphbenchError, match="cut short"):
        graphbench.predict(graph, model="model.pt")


def test_no_head_is_carried_across_aligned_columns():
    graph, degree = hubs(60)
    graphbench.predict(graph, *QUICK, labels=degree > 4, features="aligned", save="model.pt")
    with pytest.raises(GraphbenchError, match="a saved model means nothing"):
        graphbench.predict(graph, model="model.pt")
    with pytest.raises(GraphbenchError, match="the source's head means nothing"):
        graphbench.run(pretrain="supervised", transfer="zero-shot", features="aligned")
