"""These run on a GPU where there is one, and always on a simulated one."""

from dataclasses import replace

import pytest
import torch

import graphbench
from graphbench.data import Labels, Network
from graphbench.graph import Graph, kernels
from graphbench.locations import option_files
from tests.helpers import QUICK_DDGK, random_graph
from tests.payments import payments
from tests.simulated_gpu import CPU, DEVICE, Literals, SimulatedGPU

GRAPH = Graph.union([random_graph(12, 14 + seed % 9, seed) for seed in range(24)])
NETWORK = Network(
    "set", GRAPH, Labels.from_values(GRAPH.degree.gt(2).tolist()), Labels.from_values([0, 1] * 12)
)


@pytest.fixture
def simulated(monkeypatch):
    for module in ("api", "experiment.job"):
        monkeypatch.setattr(
            f"graphbench.{module}.device_of", lambda s: DEVICE if s.device == "cuda" else CPU
        )
    monkeypatch.setattr("graphbench.experiment.machine.usable_cores", lambda: 1)
    with SimulatedGPU() as device, Literals():
        yield device


@pytest.fixture(params=["simulated", "real"])
def gpu(request):
    if request.param == "simulated":
        request.getfixturevalue("simulated")
    elif not torch.cuda.is_available():
        pytest.skip("there is no GPU")


@pytest.mark.parametrize("encoder", ["gin", "gcn", "gat", "sage", "cheb", "poly"])
@pytest.mark.parametrize("trained_on", ["cpu", "cuda"])
def test_a_checkpoint_gives_the_same_vectors_on_either_device(gpu, encoder, trained_on):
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
def test_every_objective_fine_tunes_jointly(gpu, objective, sampling):
    choice = QUICK_DDGK if objective == "ddgk" else [f"pretrain={objective}"]
    short = ("pretrain.epochs=2", f"pretrain.sampling={sampling}", "task.splits=1")
    short += ("transfer.epochs=25", "transfer.warm_up=0", "transfer.encoder_lr=[1.0]")
    frame = graphbench.evaluate(
        NETWORK, *choice, *short, transfer="joint-finetune", device="cuda", seeds=1, controls=False
    )
    assert frame[frame.metric == "accuracy"].value.item() > 0.8


@pytest.mark.parametrize("encoder", ["identity", "gin"])
@pytest.mark.parametrize("task", ["node", "graph"])
def test_a_source_head_scores_alike_on_either_device(gpu, task, encoder):
    short = ("recipe=label-transfer", "pretrain.epochs=1")[: 1 + (encoder == "gin")]
    cpu, cuda = (
        graphbench.evaluate(NETWORK, *short, task=task, encoder=encoder, device=each, seeds=1)
        for each in ("cpu", "cuda")
    )
    assert cuda.value.mean() == pytest.approx(cpu.value.mean(), abs=0.05)


@pytest.mark.parametrize("task", ["node", "link", "graph", "cluster", "influence", "shortest-path"])
def test_the_untrained_encoder_scores_alike_on_either_device(gpu, task):
    cpu, cuda = (
        graphbench.evaluate(NETWORK, task=task, pretrain="none", device=each, seeds=2).value.mean()
        for each in ("cpu", "cuda")
    )
    assert cuda == pytest.approx(cpu, abs=0.05)


def test_the_simulated_gpu_refuses_mixed_devices_and_counts_waits(simulated):
    there = torch.arange(3.0, device=DEVICE)
    with pytest.raises(RuntimeError, match="both devices"):
        there + torch.ones(3)
    assert (there * 2).sum().item() == 6
    assert there[there > 0].cpu().tolist() == [1, 2]
    assert simulated.waits.total() == 3


GRAPH_TUNING = "task=graph task.folds=2 pretrain=none transfer=post-finetune transfer.warm_up=0"


@pytest.mark.parametrize(
    ("choice", "epochs", "batch_size"),
    [
        *[
            (f"pretrain={name}", "pretrain.epochs", "pretrain.batch_size")
            for name in ("egi", "dgi", "mvc", "gmi", "gvae")
        ],
        (f"{GRAPH_TUNING} transfer.encoder_lr=[1.0]", "transfer.epochs", "task.batch_size"),
    ],
)
def test_more_steps_in_an_epoch_add_no_wait(simulated, choice, epochs, batch_size):
    def waits(count, size):
        simulated.waits.clear()
        network = replace(NETWORK, graph=replace(GRAPH))  # with nothing cached
        settings = *choice.split(), f"{epochs}={count}", f"{batch_size}={size}"
        graphbench.evaluate(network, *settings, device="cuda", seeds=1, controls=False, store=None)
        return simulated.waits.total()

    one_step, several = (waits(5, size) - waits(4, size) for size in (1000, 4))
    assert 0 < one_step == several


def test_the_repeatable_maximum_is_the_cpus(gpu, request):
    device = DEVICE if request.node.callspec.params["gpu"] == "simulated" else torch.device("cuda")
    adjacency, found = random_graph(20, 15).adjacency, []
    values = torch.randn(20, 3)
    for place in (CPU, device):
        x = values.to(place).requires_grad_()
        largest = kernels.aggregate_max(adjacency.to(place), x)
        found.append([each.cpu() for each in (largest, *torch.autograd.grad(largest.sum(), x))])
        values = values.detach()
    torch.testing.assert_close(*found)


@pytest.mark.parametrize("transfer", ["direct", "post-finetune"])
@pytest.mark.parametrize("kind", ["numbers", "multi"])
def test_numbers_and_several_labels_are_learned(gpu, kind, transfer):
    flags = torch.stack([GRAPH.degree > 2, GRAPH.degree > 3], dim=1).float()
    labels = Labels(flags, ("a", "b"), kind)
    if kind == "numbers":
        labels = Labels(1e6 * GRAPH.degree.double(), ("y",), kind)
    short = ("transfer.epochs=40", "transfer.encoder_lr=[1.0]") if transfer != "direct" else ()
    settings = {"transfer": transfer, "probe": "linear", "pretrain": "none", "controls": False}
    network = replace(NETWORK, labels=labels)
    frame = graphbench.evaluate(
        network, *short, "task.splits=1", device="cuda", seeds=1, **settings
    )
    assert frame.value[0] > 0.7


@pytest.mark.parametrize("encoder", ["gin", "gat"])
def test_direction_and_edge_values_fine_tune_on_links(gpu, encoder):
    network = graphbench.load(payments()[0], time="date")
    edges = "encoder.direction=both", "encoder.edge_attributes=[amount]", "features=flows"
    short = "pretrain=none", "transfer.epochs=2", "transfer.warm_up=0", "transfer.sampling=always"
    choice = {"task": "link", "transfer": "post-finetune", "encoder": encoder, "controls": False}
    cpu, cuda = (
        graphbench.evaluate(network, *edges, *short, **choice, device=each, seeds=1).value.mean()
        for each in ("cpu", "cuda")
    )
    assert cuda == pytest.approx(cpu, abs=0.1)


def test_a_model_from_the_gpu_predicts_the_same_on_either_device(gpu):
    quick = "probe.trees=5", "folds=2"
    first = graphbench.predict(NETWORK, *quick, device="cuda", save="model.pt").p_True.to_numpy()
    for device in ("cpu", "cuda"):
        again = graphbench.predict(NETWORK, model="model.pt", device=device)
        assert again.p_True.to_numpy() == pytest.approx(first, abs=0.02)


def test_a_blend_with_an_encoder_from_the_gpu_is_saved_for_either_device(gpu):
    blend = "encoder=gcn", "pretrain=dgi", "pretrain.epochs=2", "transfer.views.trees.trees=5"
    graphbench.predict(NETWORK, *blend, "folds=2", device="cuda", save="model.pt")
    cpu, cuda = (graphbench.predict(NETWORK, model="model.pt", device=d) for d in ("cpu", "cuda"))
    assert cuda.p_True.to_numpy() == pytest.approx(cpu.p_True.to_numpy(), abs=0.02)


def test_aligned_sources_score_alike_on_either_device(gpu):
    sources = [
        Network(name, replace(GRAPH, attributes=torch.rand(GRAPH.num_nodes, width)))
        for name, width in (("a", 3), ("b", 5))
    ]
    settings = {"source": sources, "features": "aligned", "pretrain": "none", "seeds": 1}
    cpu, cuda = (
        graphbench.evaluate(NETWORK, "task.splits=2", device=each, **settings).value.tolist()
        for each in ("cpu", "cuda")
    )
    assert cuda == pytest.approx(cpu, abs=0.05)
