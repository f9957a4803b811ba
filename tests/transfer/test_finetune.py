from dataclasses import replace
from types import SimpleNamespace

import networkx as nx
import pytest
import torch
from torch.testing import assert_close

import graphbench
from graphbench.data import Labels, Network
from graphbench.data.knowledge import one_triple_a_pair
from graphbench.errors import GraphbenchError
from graphbench.experiment.job import Job
from graphbench.graph import Graph
from graphbench.locations import option_files
from graphbench.randomness import Stream
from graphbench.tasks.ranking import Facts
from graphbench.tasks.splits import Split
from graphbench.transfer import pretrain
from tests.helpers import (
    ON_TARGET_LABELS,
    QUICK_DDGK,
    SELF_SUPERVISED,
    knowledge_graph,
    model,
    random_graph,
    settings,
)

SHORT = ("pretrain.epochs=2", "transfer.epochs=6", "transfer.warm_up=2", "encoder.dropout=0.2")
COLLECTION = Graph.union([random_graph(10, 12 + seed % 7, seed) for seed in range(24)])
NETWORK = Network(
    "set",
    COLLECTION,
    Labels.from_values(COLLECTION.degree.gt(2).tolist()),
    Labels.from_values([0, 1] * 12),
)


def job_of(transfer, *overrides):
    return Job.of(settings(f"transfer={transfer}-finetune", *SHORT, *overrides))


def pretrained(job, graph):
    model = job.model_settings.model(32, 0)
    pretrain(model, graph, job.model_settings.inputs()(graph), job.model_settings.schedule(), 0)
    return model


def tune(job, problem, model=None):
    inputs, model = job.model_settings.inputs(), model or pretrained(job, problem.graph)
    model = job.transfer.copy_of(model)
    tuned = job.transfer.tune(model, problem, problem.trials(inputs)[0], job.probe, 1.0)
    return SimpleNamespace(
        model=model, encoder=tuned.encoder, head=tuned.head.module, curve=tuned.curve
    )


def weights(module):
    return torch.cat([parameter.detach().flatten() for parameter in module.parameters()])


def assert_identical(one, other):
    assert one.curve == other.curve
    for part in ("encoder", "head"):
        assert_close(
            getattr(one, part).state_dict(), getattr(other, part).state_dict(), rtol=0, atol=0
        )


@pytest.mark.parametrize("objective", SELF_SUPERVISED)
def test_joint_with_weight_zero_is_post_step_for_step(objective):
    post, silent, joint = (
        job_of(mode, *(QUICK_DDGK if objective == "ddgk" else [f"pretrain={objective}"]), *extra)
        for mode, extra in (("post", []), ("joint", ["transfer.weight=0"]), ("joint", []))
    )
    problem = post.task.pose(NETWORK, 0)
    model = pretrained(post, problem.graph)
    tuned = tune(post, problem, model)
    assert_identical(tuned, tune(silent, problem, model))
    assert tune(joint, problem, model).curve[2:] != tuned.curve[2:]


def test_which_parameters_move():
    post, joint = (job_of(mode, "transfer.warm_up=0") for mode in ("post", "joint"))
    problem = post.task.pose(NETWORK, 0)
    model = pretrained(post, problem.graph)
    encoder, objective = weights(model.encoder), weights(model.objective)
    after_post, after_joint = tune(post, problem, model).model, tune(joint, problem, model).model
    assert not torch.equal(weights(after_post.encoder), encoder)
    assert torch.equal(weights(after_post.objective), objective)
    # It goes on from its trained parameters: six steps of Adam at 0.01 cannot go further.
    assert 0 < (weights(after_joint.objective) - objective).abs().max() < 0.07
    assert torch.equal(weights(model.encoder), encoder)
    assert torch.equal(
        weights(tune(job_of("post", "transfer.warm_up=6"), problem, model).encoder), encoder
    )


def test_source_statistics_stay_fixed():
    job = job_of("post", "transfer.batch_norm=source")
    model = pretrained(job, random_graph())
    tuned = tune(job, job.task.pose(NETWORK, 0), model)
    assert_close(list(tuned.encoder.buffers()), list(model.encoder.buffers()), rtol=0, atol=0)


@pytest.mark.parametrize("task", ["node", "graph", "node-clustering", "shortest-path"])
def test_test_labels_change_no_weight_and_no_chosen_epoch(task):
    job = job_of("joint", f"task={task}")
    problem = job.task.pose(NETWORK, 0)
    values, test = problem.labels.values.clone(), problem.splits[0].test
    values[test] = values[test.roll(1)]
    assert not torch.equal(values, problem.labels.values)
    assert_identical(
        tune(job, problem),
        tune(job, replace(problem, labels=Labels(values, problem.labels.classes))),
    )


@pytest.mark.parametrize("task", ["link", "relation"])
def test_test_edges_change_no_feature_encoder_or_batch(task):
    job, whole = job_of("joint", f"task={task}"), knowledge_graph()
    pairs, kinds = one_triple_a_pair(*whole.triples)
    order = torch.randperm(pairs.shape[1])
    split = Split(order[:100], order[100:150], order[150:200])
    absent = torch.tensor(list(nx.non_edges(nx.Graph(pairs.T.tolist())))[::97][:50]).T

    def outcome(test_pairs):
        edges = pairs.index_copy(1, split.test, test_pairs)
        # The test pairs also appear reversed, as they would under a second relation.
        first, second = torch.cat([edges, test_pairs.flip(0)], dim=1)
        target = Network(
            "t", Graph.from_edges(first, second, 200, ids=whole.graph.ids), namespace="test"
        )
        # A source that shares the target's nodes under other numbers.
        source = Network(
            "s",
            Graph.from_edges(199 - first, 199 - second, 200, ids=whole.graph.ids[::-1]),
            namespace="test",
        )
        with Stream(0):
            facts = edges if task == "link" else Facts(edges, kinds.values % 2)
            problem = job.task.problem(target, facts, split, 0)
        model = pretrained(job, problem.visible(source))
        return (problem.visible(target).digest, problem.visible(source).digest), tune(
            job, problem, model
        )

    (digests, tuned), (other_digests, other) = outcome(pairs[:, split.test]), outcome(absent)
    assert digests == other_digests
    assert_identical(tuned, other)


@pytest.mark.parametrize("edges", [300, 20_000])
def test_a_checkpoint_that_saw_the_test_edges_is_refused(edges):
    graph = nx.gnm_random_graph(edges // 3, edges, seed=0)
    checkpoint = graphbench.pretrain(graph, "pretrain.epochs=1")
    arguments = {"checkpoint": checkpoint, "task": "link", "seeds": 1, "controls": False}
    graph.add_edge("new", 0)
    with pytest.raises(GraphbenchError, match="holds out"):
        graphbench.evaluate(graph, **arguments)
    unrelated = graphbench.evaluate(
        nx.gnm_random_graph(2000, 6000, seed=1), "probe.steps=2", **arguments
    )
    assert unrelated.value[0] == pytest.approx(0.5, abs=0.06)


def test_a_warm_up_that_never_ends_is_refused():
    with pytest.raises(GraphbenchError, match=r"transfer\.warm_up"):
        job_of("post", "transfer.warm_up=6").check_scoring()


@pytest.mark.parametrize("transfer", sorted(set(ON_TARGET_LABELS) - {"blend"}))  # it has its own
@pytest.mark.parametrize("task", option_files("task"))
def test_every_task_in_every_mode_from_a_checkpoint(task, transfer):
    checkpoint = graphbench.pretrain(Network("source", random_graph()), "pretrain.epochs=1")
    target = knowledge_graph() if task == "relation" else NETWORK
    short = [] if transfer == "direct" else ["transfer.epochs=2", "transfer.warm_up=0"]
    arguments = {
        "checkpoint": checkpoint,
        "task": task,
        "transfer": transfer,
        "seeds": 1,
        "workers": 1,
    }
    if task in ("cluster", "equivalence") and short:
        with pytest.raises(GraphbenchError, match="no loss"):
            graphbench.evaluate(target, *short, **arguments)
    else:
        frame = graphbench.evaluate(target, *short, **arguments)
        assert {("gin", "egi"), ("gin", "none"), ("identity", "none")} <= set(
            zip(frame.encoder, frame.pretrain, strict=True)
        )
        # The store and the controls must not change what the method scores.
        alone = graphbench.evaluate(target, *short, **arguments, controls=False)
        assert frame[frame.pretrain == "egi"].value.tolist() == alone.value.tolist()
        # An encoder with other weights must give other scores, or it was not used.
        other = graphbench.pretrain(Network("source", random_graph()), "pretrain.epochs=1", seed=1)
        moved = graphbench.evaluate(
            target, *short, **arguments | {"checkpoint": other}, controls=False
        )
        assert moved.value.tolist() != alone.value.tolist() or task == "equivalence"


def test_supervised_training_learns_what_the_inputs_lack():
    frame = graphbench.evaluate(
        NETWORK,
        "transfer.epochs=60",
        "task.stratify=false",
        features="constant",
        pretrain="none",
        transfer="post-finetune",
        seeds=1,
    )
    scores = frame[frame.metric == "accuracy"].set_index("encoder").value
    assert scores["gin"] > 0.97 > 0.8 > scores["identity"]


@pytest.mark.parametrize("steps", ["null", 3])
def test_gins_shortcut_trains_as_its_layers_do(steps, monkeypatch):
    choice = "task=graph", "task.batch_size=8", f"task.steps={steps}", "encoder.dropout=0"
    job = job_of("post", *choice, "transfer.lr=0.001", "encoder.double_norm=false")
    problem, model = job.task.pose(NETWORK, 0), job.model_settings.model(32, 0)
    assert model.encoder.shortcut(COLLECTION, job.model_settings.inputs()(COLLECTION))
    fast = tune(job, problem, model)
    monkeypatch.setattr(type(model.encoder), "shortcut", lambda *_: None)
    assert fast.curve == [pytest.approx(row, abs=1e-4) for row in tune(job, problem, model).curve]


@pytest.mark.parametrize("encoder", ["gin", "gcn", "identity"])
def test_an_epoch_of_so_many_steps_draws_fresh_batches_of_training_graphs(encoder):
    job = job_of("post", "task=graph", "task.batch_size=4", "task.steps=50")
    (trial, *_), seen = job.task.pose(NETWORK, 0).trials(job.model_settings.inputs()), []
    trial.targets = torch.arange(24)  # so that a batch's targets name its graphs
    trial.kind = SimpleNamespace(loss=lambda _, truth: seen.append(frozenset(truth.tolist())))
    with Stream(0):
        list(
            trial.losses(
                model(f"encoder={encoder}", "pretrain=none", in_width=32).encoder,
                torch.nn.Identity(),
            )
        )
    assert [len(each) for each in seen] == [4] * 50
    assert len(set(seen)) > 45
    assert set().union(*seen) == set(trial.split.train.tolist())


def test_the_first_folds_are_those_of_the_whole_cross_validation():
    def tested(*choice):
        splits = job_of("post", "task=graph", *choice).task.pose(NETWORK, 0).splits
        return [split.test.tolist() for split in splits]

    assert tested("task.first_folds=3") == tested()[:3]
    with pytest.raises(GraphbenchError, match="only 10 folds"):
        tested("task.first_folds=11")


def test_without_a_test_set_a_fold_validates_and_all_the_others_train():
    clean, papers = (
        job_of("post", "task=graph", f"task.test_set={each}").task.pose(NETWORK, 0)
        for each in ("true", "false")
    )
    for ours, theirs in zip(clean.splits, papers.splits, strict=True):
        assert theirs.valid.tolist() == theirs.test.tolist() == ours.test.tolist()
        assert sorted([*theirs.train, *theirs.test]) == NETWORK.graph_labels.labelled.tolist()
    assert "optimistic" in papers.notes()[-1] and "optimistic" not in " ".join(clean.notes())
