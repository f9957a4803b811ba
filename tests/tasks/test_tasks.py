from itertools import combinations, permutations, product

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle

import graphbench
from graphbench.config.build import build
from graphbench.data import Labels, Network
from graphbench.data.knowledge import one_triple_a_pair
from graphbench.data.property_sets import PropertySets
from graphbench.experiment.job import Job
from graphbench.graph.cascades import Cascades
from graphbench.tasks import Task, metrics
from graphbench.tasks.cluster import modularity
from graphbench.tasks.ranking import Facts, draw_candidates
from graphbench.tasks.splits import stratified_folds, stratified_split
from tests.helpers import graph_of, graphs, knowledge_graph, random_graph, settings, to_networkx

(SMALL_WORLDS,) = PropertySets(
    source="small-world", target="small-world", graphs=12, nodes=16
).targets(0)


def task(*overrides):
    return build("task", settings(*overrides).task, Task)


def mean_of(frame, metric, encoder):
    return frame[(frame.metric == metric) & (frame.encoder == encoder)].value.mean()


@given(st.lists(st.integers(0, 3), min_size=2, max_size=6))
def test_the_reciprocal_rank_is_the_mean_over_all_ways_to_break_ties(scores):
    ranks = [
        1 + sorted(order, key=lambda i: -scores[i]).index(0)
        for order in permutations(range(len(scores)))
    ]
    row = np.array([[*scores, np.nan]])
    assert metrics.reciprocal_ranks(row[:, 0], row[:, 1:])[0] == pytest.approx(
        np.mean(1 / np.array(ranks))
    )


def test_average_precision_and_balanced_f1_match_scikit_learn():
    rng = np.random.default_rng(0)
    truth, scores = rng.random(200) < 0.3, rng.random((200, 2))
    coarse = scores[:, 0].round(1)
    assert metrics.average_precision(coarse[truth], coarse[~truth]) == pytest.approx(
        oracle.average_precision_score(truth, coarse)
    )
    assert metrics.rare_average_precision(scores, truth * 1, commonest=0) == pytest.approx(
        oracle.average_precision_score(truth, scores[:, 1])
    )
    assert metrics.balanced_micro_f1(scores, truth.astype(int)) == pytest.approx(
        oracle.balanced_accuracy_score(truth, scores.argmax(1))
    )


@pytest.mark.parametrize("name", ["link", "relation"])
def test_a_constant_scorer_gets_chance(name):
    problem = task(f"task={name}").pose(knowledge_graph(), 0)
    scores = problem.test_score(lambda pairs, _: torch.zeros(pairs.shape[1]))
    assert scores["auroc"].value == 0.5
    assert scores["mrr"].value == pytest.approx(sum(1 / rank for rank in range(1, 51)) / 50)


@given(graphs(smallest=3))
def test_rivals_are_never_loops_or_known_edges(graph):
    candidates = draw_candidates(
        Facts(graph.edges, graph.edges[0] * 0), graph, candidates=5, free_pairs=1
    )
    assert torch.equal(candidates.pairs[:, :, 0], graph.edges)
    assert (candidates.pairs[0, :, :6] == graph.edges[0, :, None]).all()
    network = to_networkx(graph)
    rivals = candidates.pairs[:, :, 1:][:, candidates.usable[:, 1:]].T.tolist()
    assert not any(u == v or network.has_edge(u, v) for u, v in rivals)


def test_links_in_a_random_graph_cannot_be_predicted():
    frame = graphbench.evaluate(
        nx.gnp_random_graph(600, 0.03, seed=0),
        "pretrain.epochs=20",
        "transfer.epochs=30",
        task="link",
        features=["degree", "profile", "eigenvectors"],
        pretrain="gvae",
        transfer="joint-finetune",
        seeds=2,
    )
    aurocs = frame[frame.metric == "auroc"].groupby(["encoder", "pretrain"]).value.mean()
    assert aurocs.tolist() == pytest.approx([0.5] * 4, abs=0.04)


def test_a_pair_belongs_to_its_rarest_relation():
    ends = torch.tensor([[0, 1, 2, 3, 4], [1, 0, 3, 4, 4]])
    pairs, relations = one_triple_a_pair(ends, Labels.from_values("abaaa"))
    assert (pairs.T.tolist(), relations.values.tolist()) == ([[1, 0], [2, 3], [3, 4]], [1, 0, 0])


def test_the_relation_split_has_its_counts_and_names_what_it_drops():
    problem = task("task=relation").pose(knowledge_graph(), 0)
    assert problem.train.relations.bincount().tolist() == [20, 20]
    assert problem.valid.relations.bincount().tolist() == [10, 10]
    assert problem.notes()[-1].endswith("pairs: rare.")
    assert (problem.graph.find_edges(*problem.hidden) < 0).all()
    assert problem.graph.num_edges + problem.hidden.shape[1] == problem.target.graph.num_edges


def test_distmult_is_symmetric():
    job = Job.of(settings("task=link"))
    (trial,) = job.task.pose(knowledge_graph(), 0).trials(job.model_settings.inputs())
    encoder = job.model_settings.model(32, 0).encoder
    head, pairs = trial.head(encoder, job.probe), torch.tensor([[3], [7]])
    forward, backward = (
        head(encoder.pairs(trial.graph, trial.x, p)) for p in (pairs, pairs.flip(0))
    )
    z = encoder.nodes(trial.graph, trial.x)
    assert (
        forward.item()
        == backward.item()
        == pytest.approx((z[3] * head.weight[0] * z[7]).sum().item())
    )


@given(st.integers(2, 10), st.integers(20, 60))
def test_folds_test_each_item_once_and_are_stratified(count, items):
    classes = (torch.arange(items) % 3 == 0).long()
    folds = stratified_folds(torch.arange(items), classes, count, 0.1)
    assert torch.cat([fold.test for fold in folds]).sort().values.tolist() == list(range(items))
    for fold in folds:
        assert torch.cat([fold.train, fold.valid, fold.test]).sort().values.tolist() == list(
            range(items)
        )
        assert abs(classes[fold.test].sum() - classes.sum() / count) < 1


@pytest.mark.parametrize("name", ["node", "graph", "node-clustering", "shortest-path"])
def test_shots_bound_the_labels_of_probes_and_fine_tuning(name):
    labels = Labels.from_values(np.arange(192) % 3), Labels.from_values(np.arange(12) % 2)
    problem = task(f"task={name}", "task.shots=2").pose(
        Network("g", SMALL_WORLDS.graph, *labels), 0
    )
    for split in problem.splits:
        assert problem.labels.values[split.known].bincount().max() == 2
        assert problem.labels.values[split.valid].bincount().max() <= 2
    assert "Few-shot" in problem.notes()[-1]


def test_property_labels_match_networkx_and_graphs_are_held_out_whole():
    network = to_networkx(SMALL_WORLDS.graph)
    paths = task("task=shortest-path").pose(SMALL_WORLDS, 0)
    distances = dict(nx.all_pairs_shortest_path_length(network, 4))
    assert paths.labels.values.tolist() == [
        distances[u].get(v, 4) for u, v in paths.anchors.T.tolist()
    ]
    (split,) = paths.splits
    owners = [
        set(paths.graph.member_of[paths.anchors[0, part]].tolist())
        for part in (split.train, split.valid, split.test)
    ]
    assert sum(map(len, owners)) == len(set.union(*owners)) == 12

    coefficients = np.array(list(nx.clustering(network).values()))
    for name, values in (("node", coefficients), ("graph", coefficients.reshape(12, 16).mean(1))):
        bins = task(f"task={name}-clustering").pose(SMALL_WORLDS, 0).labels.values
        values = values.round(9)
        starts = np.unique(np.quantile(values, np.arange(10) / 10 + 1e-9, method="inverted_cdf"))
        assert bins.tolist() == (np.digitize(values, starts) - 1).tolist()


def test_clustering_finds_planted_groups():
    caves = nx.connected_caveman_graph(3, 8)
    groups = np.arange(24) // 8
    frame = graphbench.evaluate(
        caves,
        "features.eigenvectors.width=2",
        labels=groups,
        task="cluster",
        features="eigenvectors",
        pretrain="none",
        seeds=1,
    )
    expected = nx.community.modularity(caves, [range(8), range(8, 16), range(16, 24)])
    assert [
        mean_of(frame, name, "identity") for name in ("nmi", "ari", "modularity")
    ] == pytest.approx([1, 1, expected])
    graph, parts = random_graph(), np.arange(30) % 4
    assert modularity(graph, parts) == pytest.approx(
        nx.community.modularity(to_networkx(graph), [np.flatnonzero(parts == p) for p in range(4)])
    )


def test_cascades_match_the_directed_model_enumerated():
    edges = [(0, 1), (1, 2), (0, 2), (2, 3), (4, 5)]
    arcs = edges + [(v, u) for u, v in edges]

    def exact(seeds):
        total = 0
        for live in product([0, 1], repeat=len(arcs)):
            fired = nx.DiGraph([arc for arc, on in zip(arcs, live, strict=True) if on])
            fired.add_edges_from(("start", seed) for seed in seeds)
            total += (
                0.4 ** sum(live)
                * 0.6 ** (len(arcs) - sum(live))
                * len(nx.descendants(fired, "start"))
            )
        return total

    cascades = Cascades(graph_of(edges), 0.4, 3000)
    assert cascades.alone()[3] == pytest.approx(exact([3]), rel=0.04)
    assert cascades.spread(np.array([0, 3])) == pytest.approx(exact([0, 3]), rel=0.04)
    best = max(cascades.spread(np.array(pair)) for pair in combinations(range(6), 2))
    assert cascades.spread(cascades.greedy(2)) == pytest.approx(best, rel=0.02)


def test_the_learned_seeds_are_the_hubs():
    stars = nx.disjoint_union_all([nx.star_graph(size) for size in (20, 15, 3, 2, 2)])
    frame = graphbench.evaluate(
        stars,
        "task.k=2",
        "task.probability=0.5",
        source=nx.barabasi_albert_graph(200, 1, seed=0),
        task="influence",
        features="log-degree",
        encoder="identity",
        pretrain="none",
        seeds=1,
    )
    for encoder in ("identity", "degree", "pagerank", "greedy"):
        assert mean_of(frame, "spread", encoder) == pytest.approx((2 + 35 / 2) / 47, rel=0.04)


@given(st.lists(st.integers(2, 40), min_size=2, max_size=5))
def test_a_stratified_split_trains_and_tests_every_class(sizes):
    classes = torch.repeat_interleave(torch.tensor(sizes))
    split = stratified_split(torch.arange(len(classes)), classes, 0.2, 0.2)
    assert torch.cat([split.known, split.test]).sort().values.tolist() == list(range(len(classes)))
    assert classes[split.test].bincount().tolist() == [max(round(size / 5), 1) for size in sizes]
    assert len(split.valid) and len(classes[split.known].unique()) == len(sizes)
