import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

import graphbench
from graphbench.config.locations import option_files
from graphbench.data import Labels, Network
from graphbench.data.generators import barabasi_albert
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph
from graphbench.graph.propagation import neighbours, smooth
from graphbench.graph.subgraphs import random_edges, sample_subgraph
from tests.helpers import graphs, model, random_graph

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
    rows, full = encoder.nodes(part.graph, x[part.origin]), encoder.nodes(graph, x)
    assert_close(rows[part.wanted], full[wanted], atol=1e-4, rtol=1e-4)
    assert_close(
        rows[: part.graph.core], full[part.origin[: part.graph.core]], atol=1e-4, rtol=1e-4
    )


@pytest.mark.parametrize("operator", [neighbours, smooth])
def test_sampled_sums_are_unbiased_at_a_hub(operator):
    graph, x = barabasi_albert(500, 5, 0), torch.rand(500, 1)
    hub = graph.degree.argmax()[None]
    parts = [sample_subgraph(graph, 1, hub, 1) for _ in range(300)]
    sums = torch.cat([operator(part.graph, x[part.origin])[part.wanted] for part in parts])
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


@pytest.mark.parametrize("objective", sorted(set(option_files("pretrain")) - {"none", "ddgk"}))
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
