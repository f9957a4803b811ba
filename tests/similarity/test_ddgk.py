import math
from dataclasses import replace

import networkx as nx
import pandas as pd
import pytest
import torch
import torch.nn.functional as F
from torch.testing import assert_close

import graphbench
from graphbench.data import Labels, Network
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph
from graphbench.similarity.ddgk.batch import Padded
from graphbench.similarity.ddgk.divergence import Divergences
from graphbench.similarity.ddgk.items import ego_items, graph_items
from graphbench.similarity.ddgk.source import edge_losses, predict, stacked
from tests.helpers import ON_TARGET_LABELS, QUICK_DDGK, model, random_graph, to_networkx

CPU = torch.device("cpu")
RECIPE = Divergences(
    encoder_steps=60,
    balanced=True,
    steps=60,
    lr=0.01,
    node_weight=1,
    edge_weight=0.5,
    label_scale="pairs",
    score="loss",
    subtract_self=False,
    symmetric=False,
    megabytes=12,
)


def item(nodes, seed=0):
    graph = random_graph(nodes, nodes + 3, seed)
    graph = replace(graph, edge_tags=(graph.adjacency.receivers + graph.adjacency.senders) % 2)
    return graph_items(graph, torch.eye(3)[torch.arange(nodes) % 3])[0]


ITEMS = [item(nodes, seed) for seed, nodes in enumerate([6, 8, 12, 13, 7])]
SOURCES = RECIPE.sources(ITEMS[:3])


def adjacency_of(one):
    return torch.zeros(len(one), len(one)).index_put(tuple(one.edges), torch.tensor(1.0))


def test_a_source_encoder_learns_down_to_its_floor():
    (source,) = replace(RECIPE, encoder_steps=600).sources(ITEMS[:1])
    loss = edge_losses(stacked([source], CPU), Padded.of(ITEMS[:1], 0, CPU), balanced=False)
    assert 0.313262 <= loss < 0.33


@pytest.mark.parametrize(("scale", "divisor"), [("pairs", 64), ("nodes", 8)])
def test_the_loss_and_its_gradient_for_one_pair_by_hand(scale, divisor):
    target, source = ITEMS[1], SOURCES[0]
    fitted = replace(RECIPE, steps=5, label_scale=scale).align([target], [source]).requires_grad_()
    p, a = fitted.attention[0, 0].softmax(1), adjacency_of(target)
    h = p @ source.weights[0]
    for matrix, bias in zip(source.weights[1::2], source.weights[2::2], strict=True):
        h = (h @ matrix + bias).tanh()
    y = h @ fitted.reverse[0, 0] + fitted.bias[0, 0]
    q = F.normalize(y.sigmoid(), p=1)

    def tags(one, keep):
        rows = torch.zeros(len(one), 2)
        for node in range(len(one)):
            for (u, v), tag in zip(one.edges.T.tolist(), one.edge_tags, strict=True):
                rows[node, tag] += keep(node, u, v)
        return F.normalize(rows, p=1)

    def entropy(truth, guess):
        return -(truth * guess.clamp(min=1e-12).log()).sum()

    own, theirs = (tags(each, lambda node, u, v: u == node) for each in (target, source.item))
    onward = tags(target, lambda node, u, v: a[node, u] * (v != node))
    nodes = entropy(target.labels, p @ source.item.labels) + entropy(
        F.normalize(a @ target.labels, p=1), q @ target.labels
    )
    edges = entropy(own, p @ theirs) + entropy(onward, q @ own)
    expected = F.binary_cross_entropy_with_logits(y, a) + (nodes + 0.5 * edges) / divisor
    assert_close(fitted.losses()[0, 0], expected)
    assert_close(fitted.edge_surprise()[0, 0], -(a * y.sigmoid().log()).sum())
    assert_close(
        *(
            torch.autograd.grad(each, list(fitted.parameters()))
            for each in (fitted.objective(), expected)
        )
    )


def test_closed_forms_of_the_structure_loss():
    fitted = replace(RECIPE, node_weight=0, edge_weight=0, steps=1).align(ITEMS[:1], SOURCES[:1])
    fitted.reverse.zero_()
    fitted.bias.zero_()
    assert fitted.losses().item() == pytest.approx(math.log(2))
    density = adjacency_of(ITEMS[0]).mean()
    fitted.bias.fill_(density.logit())
    assert_close(fitted.losses()[0, 0], F.binary_cross_entropy(density, density))


def test_identity_attention_has_no_forward_label_loss():
    fitted = replace(RECIPE, edge_weight=0, steps=1).align(ITEMS[:1], SOURCES[:1])
    fitted.around.zero_()
    assert fitted.label_losses(torch.eye(6)[None, None], torch.ones(1, 1, 6, 6)).item() == 0


def test_batched_scores_equal_one_at_a_time_and_leave_the_sources_alone():
    before = [weight.clone() for source in SOURCES for weight in source.weights]
    alone = replace(RECIPE, megabytes=1e-9).matrix(
        ITEMS, [RECIPE.sources([each])[0] for each in ITEMS[:3]]
    )
    assert_close(RECIPE.matrix(ITEMS, SOURCES), alone, atol=1e-5, rtol=1e-4)
    assert_close(RECIPE.align(ITEMS, SOURCES).losses().T.double(), alone, atol=1e-5, rtol=1e-4)
    assert_close(
        [weight for source in SOURCES for weight in source.weights], before, rtol=0, atol=0
    )


def test_the_papers_correction_and_symmetric_form():
    plain = RECIPE.matrix(ITEMS[:3], SOURCES)
    corrected = plain - plain.diag()
    assert_close(
        replace(RECIPE, subtract_self=True).matrix(ITEMS[:3], SOURCES), corrected, atol=1e-5, rtol=0
    )
    assert_close(
        replace(RECIPE, subtract_self=True, symmetric=True).matrix(ITEMS[:3], SOURCES),
        corrected + corrected.T,
        atol=1e-5,
        rtol=0,
    )


def test_ego_items_are_the_ego_graphs_up_to_their_cap():
    graph, x = random_graph(30, 40), torch.ones(30, 1)
    for centre, found in enumerate(ego_items(graph, x, graph.all_nodes, hops=2, cap=30)):
        assert nx.is_isomorphic(
            nx.Graph(adjacency_of(found).numpy()), nx.ego_graph(to_networkx(graph), centre, 2)
        )
    capped = ego_items(graph, x, graph.all_nodes, hops=2, cap=4)
    assert max(map(len, capped)) == 4
    assert all(nx.is_connected(nx.Graph(adjacency_of(each).numpy())) for each in capped)


def test_attention_grows_more_diagonal_with_attributes(cli):
    assert cli("reproduce", "table=ddgk-attention", "quick=true", "out=run")[0] == 0
    none, nodes, both = pd.read_csv("run/table.csv").ours
    assert none < nodes < both
    assert both > 0.5  # chance is 0.1


def test_attention_between_a_users_two_files(cli):
    for name, graph in (("a", nx.path_graph(5)), ("b", nx.cycle_graph(6))):
        nx.write_edgelist(graph, f"{name}.txt", data=False)
    status, printed, _ = cli(
        "reproduce",
        "table=ddgk-attention",
        "data=file",
        "data.source=a.txt",
        "data.target=b.txt",
        "seeds=1",
        "out=run",
    )
    assert status == 0
    assert printed.count("no data") == 2
    assert "attention.png" in printed


@pytest.mark.parametrize("transfer", ON_TARGET_LABELS)
@pytest.mark.parametrize("encoder", ["divergence", "gin"])
def test_both_forms_tell_sparse_graphs_from_dense_ones(encoder, transfer):
    members = [random_graph(10, 10 + 20 * (seed % 2), seed) for seed in range(24)]
    network = Network("set", Graph.union(members), graph_labels=Labels.from_values([0, 1] * 12))
    frame = graphbench.evaluate(
        network,
        *QUICK_DDGK,
        "task.folds=2",
        "pretrain.steps=30",
        encoder=encoder,
        task="graph",
        transfer=transfer,
        probe="logistic" if transfer == "direct" else "linear",
        controls=False,
        workers=1,
    )
    assert frame.value.item() > 0.9
    assert any("encoder=divergence" in note for note in frame.attrs["notes"]) == (encoder == "gin")


def test_the_divergence_encoder_needs_ddgk():
    for objective in ("none", "egi"):
        with pytest.raises(GraphbenchError, match="needs pretrain=ddgk"):
            graphbench.run(encoder="divergence", pretrain=objective)


def test_one_graph_serves_jobs_with_other_ego_graphs():
    def vectors(network, hops):
        return graphbench.embed(
            network, *QUICK_DDGK, "pretrain.epochs=3", f"pretrain.ego_hops={hops}"
        )

    shared = Network("shared", random_graph())
    vectors(shared, 2)
    assert vectors(shared, 1).equals(vectors(Network("fresh", random_graph()), 1))


def test_by_default_every_anchor_learns_edges_of_a_sparse_graph():
    recipe = model("pretrain=ddgk", in_width=3).objective.anchors.recipe
    for source in recipe.sources([item(20, seed) for seed in range(6)]):
        says_edge = predict(stacked([source], CPU))[0] > 0
        assert says_edge[tuple(source.item.edges)].float().mean() > 0.8


def test_a_checkpoint_without_a_label_scale_divides_by_pairs(tmp_path):
    network = Network("one", random_graph())
    saved = graphbench.pretrain(network, *QUICK_DDGK, encoder="divergence")
    settings = {k: v for k, v in saved.model_settings.pretrain.items() if k != "label_scale"}
    replace(saved, model_settings=replace(saved.model_settings, pretrain=settings)).save(
        tmp_path / "old.pt"
    )
    assert saved.model_settings.pretrain["label_scale"] == "pairs"
    assert graphbench.embed(network, checkpoint=tmp_path / "old.pt").equals(
        graphbench.embed(network, checkpoint=saved)
    )
