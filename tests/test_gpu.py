import pytest
import torch

import graphbench
from graphbench.config.locations import option_files
from graphbench.data import Labels, Network
from graphbench.graph import Graph
from tests.helpers import QUICK_DDGK, random_graph

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")

GRAPH = Graph.union([random_graph(12, 14 + seed % 9, seed) for seed in range(24)])
NETWORK = Network(
    "set", GRAPH, Labels.from_values(GRAPH.degree.gt(2).tolist()), Labels.from_values([0, 1] * 12)
)


@pytest.mark.parametrize("encoder", ["gin", "gcn", "gat", "sage", "cheb", "poly"])
@pytest.mark.parametrize("trained_on", ["cpu", "cuda"])
def test_a_checkpoint_gives_the_same_vectors_on_either_device(encoder, trained_on):
    checkpoint = graphbench.pretrain(
        NETWORK, "pretrain.epochs=3", encoder=encoder, device=trained_on
    )
    cpu, cuda = (
        graphbench.embed(NETWORK, checkpoint=checkpoint, device=each)
        .select_dtypes("number")
        .to_numpy()
        for each in ("cpu", "cuda")
    )
    assert cuda == pytest.approx(cpu, abs=1e-3)


@pytest.mark.parametrize("sampling", ["never", "always"])
@pytest.mark.parametrize("objective", sorted(set(option_files("pretrain")) - {"none"}))
def test_every_objective_fine_tunes_jointly(objective, sampling):
    choice = QUICK_DDGK if objective == "ddgk" else [f"pretrain={objective}"]
    short = ("pretrain.epochs=2", "transfer.epochs=60", f"pretrain.sampling={sampling}")
    frame = graphbench.evaluate(
        NETWORK, *choice, *short, transfer="joint-finetune", device="cuda", seeds=1, controls=False
    )
    assert frame[frame.metric == "accuracy"].value.item() > 0.8


@pytest.mark.parametrize("task", ["node", "link", "graph", "cluster", "influence", "shortest-path"])
def test_the_untrained_encoder_scores_alike_on_either_device(task):
    cpu, cuda = (
        graphbench.evaluate(NETWORK, task=task, pretrain="none", device=each, seeds=2).value.mean()
        for each in ("cpu", "cuda")
    )
    assert cuda == pytest.approx(cpu, abs=0.05)
