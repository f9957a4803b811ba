"""Every option in conf/ keeps the contracts, and the checks catch what they claim to."""

import pytest
import torch

from graphbench import Encoder, GraphbenchError, Objective, check_encoder, check_objective
from graphbench.config.components import ModelSettings
from graphbench.experiment.contracts import IN_WIDTH, check_model
from graphbench.experiment.job import Job
from graphbench.graph import kernels
from graphbench.graph.propagation import neighbours
from graphbench.locations import option_files
from graphbench.transfer import pretrain
from tests.helpers import QUICK_DDGK, SELF_SUPERVISED, random_graph, settings

VARIANTS = ["encoder.id_gnn=fast", "encoder.id_gnn=full", "encoder.global_embedding=true"]
ENCODERS = [f"encoder={name}" for name in option_files("encoder")] + VARIANTS
OBJECTIVES = [f"pretrain={name}" for name in SELF_SUPERVISED]


def model_settings(encoder, *overrides):
    if encoder == "encoder=dgl" and not kernels.dgl_installed():
        pytest.skip("DGL is not installed")
    return ModelSettings.of(
        settings(encoder, *(QUICK_DDGK if "pretrain=ddgk" in overrides else overrides))
    )


@pytest.mark.parametrize("encoder", ENCODERS)
def test_every_encoder(encoder):
    check_model(
        model_settings(encoder, "pretrain=ddgk" if "divergence" in encoder else "pretrain=none")
    )


@pytest.mark.parametrize("encoder", ENCODERS)
@pytest.mark.parametrize("objective", [*OBJECTIVES, "pretrain=gmi pretrain.weighting=adaptive"])
def test_every_objective_with_every_encoder(encoder, objective, monkeypatch):
    if encoder != "encoder=gin":
        monkeypatch.setattr("graphbench.experiment.contracts.HUB_LEAVES", 50)
    both = model_settings(encoder, *objective.split())
    made = both.make_encoder(IN_WIDTH)
    if made.trainable:
        check_objective(both.make_objective, made)
    elif (encoder, objective) == ("encoder=divergence", "pretrain=ddgk"):
        # It has no loss: the objective hands the encoder its anchors.
        model, graph = both.model(IN_WIDTH, 0), random_graph()
        x = torch.rand(graph.num_nodes, IN_WIDTH)
        pretrain(model, graph, x, None, 0)
        z = model.deployed().nodes(graph, x)
        assert torch.equal(z, model.objective.anchors.of_nodes(graph, x, graph.all_nodes))
        assert z.std(0).gt(0).tolist() == [True] * 3
    else:
        with pytest.raises(GraphbenchError, match=r"no weights|needs pretrain=ddgk"):
            both.checked_model()


@pytest.mark.parametrize(
    "option",
    [f"{group}={name}" for group in ("experiment", "recipe") for name in option_files(group)],
)
def test_every_preset_is_a_valid_job(option):
    Job.of(settings(option)).check_scoring()


def encoder_with(forward):
    class Faulty(Encoder):
        def __init__(self, in_width):
            super().__init__(in_width, 3)
            self.linear = torch.nn.Linear(in_width, 3)

        def forward(self, graph, x):
            return forward(self, graph, self.linear(x))

    return Faulty


def objective_with(loss):
    class Faulty(Objective):
        def __init__(self, encoder):
            super().__init__()

        def loss(self, encoder, batch):
            return loss(self, batch, encoder.nodes(batch.graph, batch.x))

    return Faulty


def first_degrees(module, graph):
    return vars(module).setdefault("remembered", graph.degree)[:, None]


@pytest.mark.parametrize(
    ("forward", "message"),
    [
        (lambda _, graph, h: h[:, :2], r"returns \(24, 2\)"),
        (lambda _, graph, h: h.detach(), "no finite gradient"),
        (lambda _, graph, h: h.cumsum(0), "not equivariant"),
        (lambda self, graph, h: h * first_degrees(self, graph), "state tied to one graph"),
        (
            lambda _, graph, h: neighbours(graph, h) / graph.degree[:, None],
            "not finite on isolated",
        ),
        (lambda _, graph, h: torch.nn.BatchNorm1d(3)(h), r"batch of one node \(test_contracts.py"),
    ],
)
def test_faulty_encoders_are_told_what_is_wrong(forward, message):
    with pytest.raises(GraphbenchError, match=message):
        check_encoder(encoder_with(forward))


@pytest.mark.parametrize(
    ("loss", "message"),
    [
        (lambda _, batch, z: z.log().sum(), "not finite"),
        (lambda _, batch, z: z.sum(1), "not one number"),
        (lambda _, batch, z: z.detach().sum(), "no finite gradient to the encoder"),
        (lambda self, batch, z: (z * first_degrees(self, batch.graph)).sum(), "tied to one graph"),
        (lambda _, batch, z: (z / batch.graph.degree[:, None]).sum(), "on isolated nodes"),
        (lambda _, batch, z: z[batch.nodes[1]].sum(), "batch of one"),
    ],
)
def test_faulty_objectives_are_told_what_is_wrong(loss, message):
    with pytest.raises(GraphbenchError, match=message):
        check_objective(objective_with(loss))
