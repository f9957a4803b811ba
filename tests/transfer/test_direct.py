from copy import deepcopy

import pytest
import torch
from torch.testing import assert_close

from graphbench.data import Labels, Network
from graphbench.encoders.frozen import Frozen
from graphbench.errors import GraphbenchError
from graphbench.experiment.job import Job
from graphbench.objectives.batches import Batches, Batching, Needs
from graphbench.training import Schedule
from graphbench.transfer import pretrain
from graphbench.transfer.direct import Direct
from tests.helpers import graph_of, inputs, model, random_graph, renumbered, settings

SHORT = Schedule(epochs=5, lr=0.01)


def trained(graph, *overrides):
    egi = model(*overrides, in_width=32)
    pretrain(egi, graph, inputs(graph), SHORT, seed=0)
    return egi


def embed(pretrained, graph, batch_norm="target"):
    return Direct(batch_norm=batch_norm).frozen(pretrained).nodes(graph, inputs(graph))


def test_another_source_gives_another_encoder():
    target = random_graph(seed=9)
    first, again, other = (embed(trained(random_graph(seed=s)), target) for s in (1, 1, 2))
    assert torch.equal(first, again)
    assert (first - other).abs().max() > 0.01


def test_the_method_starts_from_its_controls_weights():
    assert_close(model().encoder.state_dict(), model("pretrain=none").encoder.state_dict())
    assert not torch.equal(*(model(seed=s).encoder.blocks[0].layer.first.weight for s in (0, 1)))


def test_frozen_weights_and_statistics_do_not_change():
    egi, job = trained(random_graph()), Job.of(settings())
    before = deepcopy(egi.encoder.state_dict())
    target = Network("target", random_graph(40, 200), Labels.from_values([0, 1] * 20))
    job.transfer.fit(egi, job.task.pose(target, 0), job.model_settings.inputs(), job.probe)
    assert_close(egi.encoder.state_dict(), before, rtol=0, atol=0)


@pytest.mark.parametrize("encoder", ["gin", "gcn"])
def test_renumbering_the_nodes_permutes_the_embeddings(kernel, encoder):
    egi, target, number = (
        trained(random_graph(), f"encoder={encoder}"),
        random_graph(seed=3),
        torch.randperm(30),
    )
    assert_close(
        embed(egi, renumbered(target, number))[number], embed(egi, target), atol=1e-4, rtol=1e-4
    )


def test_batch_norm_uses_the_chosen_graphs_statistics():
    source, target = random_graph(), random_graph(50, 400)
    control = trained(source, "pretrain=none", "encoder.activation=none")
    for graph, batch_norm in ((target, "target"), (source, "source")):
        variance, mean = torch.var_mean(embed(control, graph, batch_norm), dim=0, correction=0)
        assert_close((mean, variance), (torch.zeros(32), torch.ones(32)), atol=1e-3, rtol=0)
    assert embed(control, target, "source").mean(0).abs().max() > 1


def test_isolated_nodes_and_edgeless_targets_work():
    egi = trained(graph_of([(0, 1)], nodes=3), "pretrain.batch_size=1")
    z = embed(egi, graph_of([], nodes=4))
    assert z.isfinite().all()
    assert_close(z, z[:1].expand(4, -1))
    assert embed(egi, graph_of([], nodes=1)).isfinite().all()


def test_an_edgeless_source_is_refused():
    with pytest.raises(GraphbenchError, match="no edges"):
        trained(graph_of([], nodes=5))


def test_257_nodes_leave_no_batch_of_one():
    graph = random_graph(257, 600)
    batches = [
        batch.nodes
        for batch in Batches(graph, inputs(graph), Batching(batch_size=256), Needs()).epoch()
    ]
    assert list(map(len, batches)) == [129, 128]
    assert torch.cat(batches).sort().values.tolist() == list(range(257))


def test_a_frozen_encoder_embeds_other_inputs_afresh():
    graph, encoder = random_graph(), model("encoder.norm=none").encoder
    frozen = Frozen(encoder)
    for x in torch.randn(2, graph.num_nodes, 4):
        assert torch.equal(frozen.nodes(graph, x), encoder.nodes(graph, x))
