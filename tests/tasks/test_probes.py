import io
from collections import namedtuple

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer

from graphbench.config.build import build
from graphbench.errors import GraphbenchError
from graphbench.locations import option_files
from graphbench.randomness import Stream
from graphbench.tasks import metrics
from graphbench.tasks.heads import Head
from graphbench.tasks.kinds import Classes, Examples
from graphbench.tasks.probes import Probe
from graphbench.tasks.probes.gradient import ManyNetworks
from graphbench.tasks.probes.svm import stratified_sample
from graphbench.tasks.probes.trees import Forest
from tests.helpers import settings

Question = namedtuple("Question", "known labels asked")


def heads(z, questions, classes, *overrides):
    made = build("probe", settings(*overrides).probe, Probe)
    examples = [Examples(each.known, each.labels) for each in questions]
    return made.fit(z, examples, Classes(tuple(map(str, range(classes)))))


def probe(*overrides):
    """As a function that gives each question's scores."""

    def answers(z, questions, classes):
        fitted = zip(heads(z, questions, classes, *overrides), questions, strict=True)
        return [head(z[question.asked]).numpy() for head, question in fitted]

    return answers


def test_the_batched_linear_probe_equals_one_plain_probe_a_split():
    z, labels = torch.randn(40, 6), torch.randint(3, (40,))
    orders = [torch.randperm(40) for _ in range(3)]
    questions = [
        Question(o[:n], labels[o[:n]], o[n:]) for o, n in zip(orders, (30, 20, 25), strict=True)
    ]
    with Stream(0):
        answers = probe()(z, questions, 3)
    with Stream(0):
        start = ManyNetworks(3, [6, 3])

    for index, question in enumerate(questions):
        plain = torch.nn.Linear(6, 3)
        plain.load_state_dict(
            {"weight": start.weights[0][index], "bias": start.biases[0][index, :, 0]}
        )
        optimiser = torch.optim.Adam(plain.parameters(), lr=0.01)
        for _ in range(100):
            optimiser.zero_grad()
            F.cross_entropy(plain(z[question.known]), question.labels).backward()
            optimiser.step()
        expected = plain(z[question.asked]).log_softmax(1).detach()
        np.testing.assert_allclose(answers[index], expected, atol=1e-4)


@pytest.mark.parametrize("name", option_files("probe"))
def test_every_probe_separates_blobs_even_when_a_class_is_missing(name):
    labels = torch.tensor([0, 1, 3]).repeat(30)
    z = 4 * F.one_hot(labels) + 0.3 * torch.randn(90, 4)
    question = Question(torch.arange(60), labels[:60], torch.arange(60, 90))
    (scores,) = probe(f"probe={name}")(z, [question], 4)
    assert scores.argmax(1).tolist() == labels[60:].tolist()


def test_the_svm_searches_on_a_sample_and_fits_on_every_row(monkeypatch):
    labels = np.array([0] * 160 + [1] * 39 + [2])
    assert np.bincount(labels[stratified_sample(labels, 20)]).tolist() == [16, 4, 1]
    z, truth = torch.randn(200, 3) + torch.tensor(labels)[:, None], torch.tensor(labels)
    question = Question(torch.arange(200), truth, torch.arange(200))
    svm = probe("probe=svm", "probe.c=[10,10]")
    everything = svm(z, [question], 3)
    monkeypatch.setattr("graphbench.tasks.probes.svm.SEARCH_ROWS", 20)
    np.testing.assert_allclose(svm(z, [question], 3), everything)


def test_only_the_mlp_learns_xor():
    z = torch.randn(400, 2).sign() + 0.1 * torch.randn(400, 2)
    labels = (z.prod(1) > 0).long()
    question = Question(torch.arange(300), labels[:300], torch.arange(300, 400))
    linear, mlp = (probe(f"probe={name}")(z, [question], 2)[0] for name in ("linear", "mlp"))
    assert metrics.accuracy(mlp, labels[300:].numpy()) == 1
    assert metrics.accuracy(linear, labels[300:].numpy()) < 0.85


@given(st.integers(0, 1000))
def test_metrics_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    truth, scores = np.arange(30) % 3, rng.dirichlet(np.ones(3), 30)
    guess, coarse = scores.argmax(1), scores[:, 0].round(1)
    assert metrics.accuracy(scores, truth) == pytest.approx(oracle.accuracy_score(truth, guess))
    assert metrics.macro_f1(scores, truth) == pytest.approx(
        oracle.f1_score(truth, guess, average="macro")
    )
    assert metrics.macro_auroc(scores, truth) == pytest.approx(
        oracle.roc_auc_score(truth, scores, multi_class="ovr")
    )
    assert metrics.auroc(coarse[truth == 0], coarse[truth > 0]) == pytest.approx(
        oracle.roc_auc_score(truth == 0, coarse)
    )


def test_a_constant_scorer_gets_chance():
    truth = np.array([0, 0, 0, 0, 1, 2])
    assert metrics.accuracy(np.zeros((6, 4)), truth) == 0.25
    assert metrics.macro_auroc(np.zeros((6, 4)), truth) == 0.5


def test_knn_matches_scikit_learn_and_shares_ties():
    z, labels = torch.randn(60, 3), torch.randint(3, (60,))
    question = Question(torch.arange(40), labels[:40], torch.arange(40, 60))
    expected = KNeighborsClassifier(10).fit(z[:40], labels[:40]).predict_proba(z[40:])
    np.testing.assert_allclose(probe("probe=knn")(z, [question], 3)[0], 10 * expected)
    (tied,) = probe("probe=knn")(torch.zeros(60, 3), [question], 3)
    np.testing.assert_allclose(tied[0], labels[:40].bincount() / 4)


@pytest.mark.parametrize("name", option_files("probe"))
def test_a_probe_learns_nothing_from_the_other_rows_it_is_asked_about(name):
    z, labels = torch.randn(60, 3), torch.randint(3, (40,))
    changed = torch.cat([z[:41], 100 * z[41:]])
    answers = []
    for rows in (z, changed):
        with Stream(0):
            answers += probe(f"probe={name}")(
                rows, [Question(torch.arange(40), labels, torch.arange(40, 60))], 3
            )
    np.testing.assert_allclose(answers[0][0], answers[1][0], rtol=1e-6)


def test_the_logistic_probe_converges_and_shrinks_on_noise():
    z, labels = torch.randn(100, 20), torch.randint(2, (100,))
    question = Question(torch.arange(100), labels, torch.arange(100))
    (free,) = probe("probe=logistic", "probe.c=[1e9]")(z, [question], 2)
    assert np.abs(z.T.numpy() @ (np.exp(free[:, 1]) - labels.numpy())).max() < 0.02
    (chosen,) = probe("probe=logistic")(z, [question], 2)
    assert np.exp(chosen[:, 1]).std() < np.exp(free[:, 1]).std() / 3


@pytest.mark.parametrize("name", option_files("probe"))
@pytest.mark.parametrize("shots", [1, 3])
def test_every_probe_learns_from_a_few_shots(name, shots):
    labels = torch.arange(60) % 3
    z = 4 * F.one_hot(labels) + 0.1 * torch.randn(60, 3)
    question = Question(torch.arange(3 * shots), labels[: 3 * shots], torch.arange(30, 60))
    (scores,) = probe(f"probe={name}")(z, [question], 3)
    assert metrics.accuracy(scores, labels[30:].numpy()) == 1


@pytest.mark.parametrize("name", option_files("probe"))
def test_a_head_is_saved_as_arrays(name):
    z, labels = torch.randn(60, 3), torch.randint(3, (40,))
    (head,) = heads(z, [Question(torch.arange(40), labels, None)], 4, f"probe={name}")
    torch.save(head.state(), file := io.BytesIO())
    again = Head.from_state(torch.load(io.BytesIO(file.getvalue()), weights_only=True))
    assert torch.equal(again(z), head(z))


def test_a_forest_of_arrays_is_scikit_learns():
    rng = np.random.default_rng(0)
    rows, labels = rng.normal(size=(900, 4)).round(1).astype("f4"), rng.integers(3, size=100)
    model = ExtraTreesClassifier(100, min_samples_leaf=2, random_state=0).fit(rows[:100], labels)
    np.testing.assert_allclose(Forest.of(model)(torch.from_numpy(rows)), model.predict_proba(rows))


def test_the_logistic_probe_on_unit_rows_is_scikit_learns_and_can_be_saved():
    z, labels = torch.randn(60, 5) * 10 * torch.rand(60, 1), torch.randint(3, (60,))
    typed = ("probe=logistic", "probe.unit_length=true", "probe.standardise=false", "probe.c=[4]")
    (head,) = heads(z, [Question(torch.arange(40), labels[:40], None)], 3, *typed)
    model = make_pipeline(Normalizer(), LogisticRegression(C=4, tol=1e-8)).fit(z[:40], labels[:40])
    scores = Head.from_state(head.state())(z[40:])
    assert scores.exp().numpy() == pytest.approx(model.predict_proba(z[40:]), abs=2e-3)


def test_a_head_may_not_take_the_name_of_a_built_in_one():
    with pytest.raises(GraphbenchError, match="both have a head Layers"):
        type("Layers", (Head,), {"__module__": "mine"})
