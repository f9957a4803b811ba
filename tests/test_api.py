from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from hydra.core.global_hydra import GlobalHydra

import graphbench
from graphbench import GraphbenchError
from tests.helpers import ROOT, TINY, process, results

KARATE = nx.karate_club_graph()
FIXTURE = ROOT / "tests/fixtures/checkpoint-v1.pt"


def vectors(frame):
    return frame.select_dtypes("number").to_numpy()


def test_it_works_twice_and_leaves_no_state_or_files(tmp_path):
    before = torch.get_rng_state(), torch.get_num_threads()
    first, second = (graphbench.embed(KARATE, "pretrain.epochs=3") for _ in range(2))
    assert first.equals(second)
    assert first.node.tolist() == [str(node) for node in KARATE]
    assert not list(tmp_path.iterdir())
    assert not GlobalHydra.instance().is_initialized()
    assert torch.equal(before[0], torch.get_rng_state())
    assert before[1] == torch.get_num_threads()


def test_every_kind_of_graph_gives_the_same_vectors_and_keeps_isolated_nodes():
    network = KARATE.copy()
    network.add_node(34)
    expected = graphbench.embed(network, checkpoint=FIXTURE)
    assert len(expected) == 35
    kinds = [
        nx.to_scipy_sparse_array(network),
        pytest.importorskip("torch_geometric.utils").from_networkx(
            nx.from_dict_of_lists(nx.to_dict_of_lists(network))
        ),
    ]
    if graphbench.graph.kernels.dgl_installed():
        kinds.append(pytest.importorskip("dgl").from_networkx(network))
    for graph in kinds:
        assert graphbench.embed(graph, checkpoint=FIXTURE).equals(expected)
    edges = nx.to_pandas_edgelist(KARATE)
    assert graphbench.embed(edges, checkpoint=FIXTURE).equals(
        graphbench.embed(KARATE, checkpoint=FIXTURE)
    )


def test_run_and_evaluate_give_the_command_lines_numbers(cli):
    cli(*TINY, "out=run")
    pd.testing.assert_frame_equal(graphbench.run(*TINY), results("run"), check_dtype=False)
    nx.write_graphml(KARATE, "karate.graphml")
    cli("data=file", "data.target=karate.graphml", "data.labels=club", *TINY[2:], "out=file")
    assert graphbench.evaluate(KARATE, *TINY[2:], labels="club").value.tolist() == pytest.approx(
        results("file").value.tolist()
    )


def test_mistakes_are_named():
    with pytest.raises(GraphbenchError, match="Did you mean encoder"):
        graphbench.embed(KARATE, encodr="gcn")
    with pytest.raises(GraphbenchError, match="no node labels"):
        graphbench.evaluate(KARATE)
    with pytest.raises(GraphbenchError, match="transfer=direct"):
        graphbench.embed(KARATE, transfer="post-finetune")


def test_a_checkpoint_of_format_1_still_gives_its_vectors(kernel):
    frame = graphbench.embed(KARATE, checkpoint=FIXTURE, backend=kernel)
    np.testing.assert_allclose(vectors(frame), np.loadtxt(FIXTURE.with_suffix(".txt")), atol=1e-4)


def test_an_encoder_embeds_a_users_graph_in_a_new_process():
    checkpoint = graphbench.pretrain(nx.barabasi_albert_graph(50, 2, seed=0), "pretrain.epochs=3")
    checkpoint.save("encoder.pt")
    Path("edges.csv").write_text("from,to\n007,7\n7,NA\nNA,1e3\n1e3,7\n=1+1,7\n")
    assert (
        process(
            "embed", "data=file", "data.target=edges.csv", "checkpoint=encoder.pt", "out=run"
        ).returncode
        == 0
    )
    saved = pd.read_parquet("run/embeddings.parquet")
    assert sorted(saved.node) == ["007", "1e3", "7", "=1+1", "NA"]
    assert saved.equals(graphbench.embed("edges.csv", checkpoint=checkpoint))
