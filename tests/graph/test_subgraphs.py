from unittest.mock import Mock

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

import graphbench
from graphbench.data import Labels, Network
from graphbench.data.generators import barabasi_albert
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph
from graphbench.graph.propagation import neighbours, smooth
from graphbench.graph.rows import compact, pick
from graphbench.graph.subgraphs import random_edges, sample_subgraph, surroundings
from tests.helpers import SELF_SUPERVISED, graphs, model, random_graph, to_networkx

LOCAL = [
    "encoder=gin",
    "encoder=gcn",
    "encoder=gat",
    "encoder=sage",
    "encoder=cheb",
    "encoder.id_gnn=fast",
]


def ring(nodes):
    return Graph.from_edges(np.arange(nodes), (np.arange(nodes) + 1) % nodes, nodes)


@pytest.mark.parametrize("choice", LOCAL)
def test_with_room_for_every_neighbour_a_sample_gives_the_full_graphs_rows(choice):
    graph, x, encoder = (
        random_graph(300, 200),
        torch.randn(300, 4),
        model(choice, "encoder.depth=1" if "cheb" in choice else "encoder.depth=2").encoder,
    )
    encoder.calibrate(graph, x)
    wanted = torch.tensor([[5, 17], [17, 200]])
    part = sample_subgraph(graph, 10, wanted, encoder.hops)
    assert part.graph.num_nodes < 150
    rows, full = encoder.nodes(part.graph, x[part.graph.origin]), encoder.nodes(graph, x)
    assert_close(rows[part.wanted], full[wanted], atol=1e-4, rtol=1e-4)
    assert_close(
        rows[: part.graph.core], full[part.graph.origin[: part.graph.core]], atol=1e-4, rtol=1e-4
    )


LAYERS = [
    "encoder=gin encoder.learn_epsilon=true encoder.output=all",
    "encoder=gin encoder.aggregation=max encoder.input_layer=true",
    "encoder=gcn encoder.skip=true encoder.last_width=3",
    "encoder=gcn encoder.depth=3 encoder.id_gnn=fast",
    "encoder=gat encoder.unit_length=true",
    "encoder=sage encoder.output=layers",
]


def with_gradients(encoder, rows):
    learned = [each for each in encoder.parameters() if each.requires_grad]
    return rows, torch.autograd.grad(rows.sin().sum(), learned)


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("choice", LAYERS)
def test_surroundings_give_the_whole_graphs_rows_and_gradients(choice, sparse, kernel):
    graph, x = random_graph(200, 230), torch.randn(200, 300) * (torch.rand(200, 300) < 0.03)
    x = compact(x) if sparse else x
    encoder = model(*choice.split(), "encoder.norm=layer", in_width=300).encoder
    wanted = torch.tensor([150, 3, 77, 3, int(graph.degree.argmin())])
    part = surroundings(graph, wanted, encoder.hops)
    assert encoder.strictly_local
    assert_close(
        with_gradients(encoder, encoder.inner(part.graph, pick(x, part.graph.origin))[part.wanted]),
        with_gradients(encoder, encoder.nodes(graph, x)[wanted]),
        atol=1e-4,
        rtol=1e-3,
    )


@pytest.mark.parametrize(
    "choice", [*LAYERS, "encoder=cheb", "encoder=sage encoder.global_embedding=true"]
)
def test_skipping_a_samples_outer_rows_changes_nothing(choice):
    graph, encoder = barabasi_albert(3000, 12, 0), model(*choice.split()).encoder.train()
    part = sample_subgraph(graph, 16, torch.tensor([0, 1]), encoder.hops).graph
    x = torch.randn(part.num_nodes, 4)
    assert not encoder.strictly_local  # it has BatchNorm
    assert_close(
        with_gradients(encoder, encoder.inner(part, x)),
        with_gradients(encoder, encoder.nodes(part, x)[: part.num_inner]),
        atol=2e-3,
        rtol=2e-3,
    )


@given(graphs(), st.integers(0, 3))
def test_rings_count_the_nodes_by_distance(graph, hops):
    part = surroundings(graph, torch.tensor([0]), hops)
    distance = nx.single_source_shortest_path_length(to_networkx(graph), 0, hops)
    found = [distance[node] for node in part.graph.origin.tolist()]
    assert found == sorted(distance.values())
    assert part.graph.rings == tuple(sum(d <= k for d in found) for k in range(hops + 1))
    ends = part.graph.adjacency.receivers, part.graph.adjacency.senders
    assert part.graph.find_edges(*ends).tolist() == list(range(len(ends[0])))


def test_a_samples_corruption_draws_on_every_node():
    made = model("pretrain=dgi", "pretrain.sampling=always", in_width=1)
    batch = next(made.batches(ring(5000), torch.arange(5000.0)[:, None]).epoch())
    real, corrupted = batch.real_and_shuffled()
    assert torch.isin(corrupted, real).float().mean() == pytest.approx(len(real) / 5000, abs=0.06)


def test_attention_a_head_at_a_time_equals_all_at_once(monkeypatch, kernel):
    graph, x = barabasi_albert(200, 3, 0), torch.randn(200, 4)
    encoder = model("encoder=gat", "encoder.norm=none").encoder
    together = with_gradients(encoder, encoder.nodes(graph, x))
    monkeypatch.setattr("graphbench.encoders.gat.JOINT_VALUES", 0)
    assert_close(with_gradients(encoder, encoder.nodes(graph, x)), together, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("operator", [neighbours, smooth])
def test_sampled_sums_are_unbiased_at_a_hub(operator):
    graph, x = barabasi_albert(500, 5, 0), torch.rand(500, 1)
    hub = graph.degree.argmax()[None]
    parts = [sample_subgraph(graph, 1, hub, 1) for _ in range(300)]
    sums = torch.cat([operator(part.graph, x[part.graph.origin])[part.wanted] for part in parts])
    assert sums.std() > 0
    assert sums.mean().item() == pytest.approx(operator(graph, x)[hub].item(), rel=0.03)


@given(graphs(), st.integers(1, 6))
def test_blocks_cover_the_adjacency(graph, size):
    blocks = list(graph.adjacency.blocks(size))
    assert (
        torch.cat([block.receivers + rows.start for rows, _, block in blocks]).tolist()
        == graph.adjacency.receivers.tolist()
    )
    assert sum(block.num_receivers for *_, block in blocks) == graph.num_nodes
    assert (graph.find_edges(*random_edges(graph, 20)) >= 0).all()


def test_inference_in_blocks_equals_the_full_graphs(monkeypatch, kernel):
    graph, x = barabasi_albert(200, 3, 0), torch.randn(200, 4)
    encoder = model("encoder=gat", "encoder.global_embedding=true").encoder
    with encoder.calibrating():
        whole = encoder.nodes(graph, x)
        monkeypatch.setattr("graphbench.encoders.gat.BLOCK_EDGES", 50)
        assert_close(encoder.nodes(graph, x), whole)


@pytest.mark.parametrize("objective", sorted(set(SELF_SUPERVISED) - {"ddgk"}))
def test_on_a_large_graph_every_objective_trains_on_small_batches(objective):
    graph, made = ring(200_000), model(f"pretrain={objective}")
    batch = next(made.batches(graph, torch.rand(200_000, 4)).epoch())
    assert batch.graph.num_nodes < 5000
    made.objective.loss(made.encoder, batch).backward()
    assert 0 < made.encoder.blocks[0].layer.first.weight.grad.abs().sum() < torch.inf


def test_sampled_fine_tuning_learns():
    graph = barabasi_albert(600, 2, 0)
    network = Network("hubs", graph, Labels.from_values(graph.degree.gt(3).tolist()))
    short = (
        "transfer.sampling=always",
        "transfer.epochs=80",
        "transfer.encoder_lr=[1.0]",
        "task.splits=1",
    )
    frame = graphbench.evaluate(
        network,
        *short,
        features="constant",
        pretrain="none",
        transfer="post-finetune",
        seeds=1,
        controls=False,
    )
    assert frame[frame.metric == "accuracy"].value.item() > 0.95


@pytest.mark.parametrize("task", ["link", "influence"])
def test_sampled_fine_tuning_of_other_tasks_scores_like_the_whole_graphs(task, monkeypatch):
    def score(sampling):
        frame = graphbench.evaluate(
            Network("hubs", barabasi_albert(500, 3, 0)),
            f"transfer.sampling={sampling}",
            "transfer.epochs=30",
            "transfer.encoder_lr=[1.0]",
            task=task,
            pretrain="none",
            transfer="post-finetune",
            seeds=1,
            controls=False,
        )
        return frame.value.iloc[0]

    whole, sampler = score("never"), Mock(wraps=sample_subgraph)
    monkeypatch.setattr("graphbench.tasks.items.sample_subgraph", sampler)
    assert score("always") == pytest.approx(whole, rel=0.1)
    assert sampler.call_count >= 30


@pytest.mark.parametrize(
    ("choice", "alternative"),
    [
        (["encoder=spectral"], "cheb"),
        (["encoder=divergence", "pretrain=ddgk"], "encoder=gin"),
        (["encoder.id_gnn=full"], "fast"),
    ],
)
def test_what_cannot_scale_refuses_before_training(monkeypatch, choice, alternative):
    monkeypatch.setattr("graphbench.experiment.pretrained.pretrain", None)
    star = Graph.from_edges(np.zeros(150_000), np.arange(1, 150_001), 150_001)
    with pytest.raises(GraphbenchError, match=alternative):
        graphbench.embed(Network("star", star), *choice)
