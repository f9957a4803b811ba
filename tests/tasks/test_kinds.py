import io

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as oracle
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsRegressor

from graphbench.randomness import Stream
from graphbench.tasks.heads import Head
from graphbench.tasks.kinds import Examples, MultiLabel, Numbers
from graphbench.tasks.probes.gradient import LinearProbe, MLPProbe
from graphbench.tasks.probes.knn import Neighbours
from graphbench.tasks.probes.logistic import Converged, Logistic
from graphbench.tasks.probes.svm import SVM
from graphbench.tasks.probes.trees import Ensemble, Trees

ADAM = {"steps": 100, "lr": 0.03, "weight_decay": 0}
PROBES = {
    "linear": LinearProbe(**ADAM),
    "mlp": MLPProbe(width=16, **ADAM),
    "converged": Converged(c=1, **ADAM),
    "logistic": Logistic(standardise=True, c=[1e-4, 1], folds=2),
    "knn": Neighbours(standardise=False, k=5),
    "svm": SVM(standardise=True, kernels=["rbf"], c=[1e-3, 10], folds=2),
    "trees": Trees(standardise=False, trees=20, leaf_size=1),
    "ensemble": Ensemble(standardise=True, trees=10, leaf_size=1, c=[1], folds=2),
}
Z = torch.randn(300, 3, generator=torch.Generator().manual_seed(0))
TRAIN, TEST = torch.arange(200), torch.arange(200, 300)
NUMBERS, MULTI = Numbers(("y",)), MultiLabel(("a", "b", "never"))
AMOUNTS = 5e9 + 1e6 * (Z[:, 0] - 2 * Z[:, 1]).double()


def tags():
    """Most of the first label is gaps, which must not count as zeros."""
    values = torch.stack([Z[:, 0] > 0, Z[:, 1] > 0.5, Z[:, 2] > 9], dim=1).float()
    values[:130, 0] = torch.nan
    return values


def scores_of(probe, labels, kind):
    """Of the head after it was saved and read again."""
    with Stream(0, "probe"):
        (head,) = PROBES[probe].fit(Z, [Examples(TRAIN, labels[TRAIN])], kind)
    file = io.BytesIO()
    torch.save(head.state(), file)
    saved = Head.from_state(torch.load(io.BytesIO(file.getvalue()), weights_only=True))
    assert torch.equal(saved(Z[TEST]), head(Z[TEST]))
    return saved(Z[TEST]).numpy()


@pytest.mark.parametrize("probe", PROBES)
def test_every_probe_predicts_numbers_on_their_own_scale(probe):
    scores = scores_of(probe, AMOUNTS, NUMBERS)
    assert scores.shape == (100, 1)
    assert oracle.r2_score(AMOUNTS[TEST], scores) > 0.85


@pytest.mark.parametrize("probe", PROBES)
def test_every_probe_gives_a_probability_for_each_label(probe):
    scores, truth = scores_of(probe, tags(), MULTI), tags()[TEST].numpy()
    assert scores.min() >= 0 and scores.max() <= 1
    assert (((scores > 0.5) == truth).mean(0) > 0.85).all()


def test_probes_equal_scikit_learns():
    expected = KNeighborsRegressor(5).fit(Z[TRAIN], AMOUNTS[TRAIN]).predict(Z[TEST])
    assert scores_of("knn", AMOUNTS, NUMBERS)[:, 0] == pytest.approx(expected, abs=5)
    z = ((Z - Z[TRAIN].mean(0)) / Z[TRAIN].std(0, correction=0)).numpy()
    model = LogisticRegression(tol=1e-8).fit(z[130:200], tags()[130:200, 0])
    found = scores_of("logistic", tags(), MULTI)[:, 0]
    assert found == pytest.approx(model.predict_proba(z[200:])[:, 1], abs=1e-3)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 10**6))
def test_metrics_equal_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    truth, scores = rng.lognormal(10, 2, 40), rng.lognormal(10, 2, (40, 1))
    found = [metric(scores, truth) for metric in NUMBERS.metrics(truth).values()]
    oracles = oracle.r2_score, oracle.mean_absolute_error, oracle.root_mean_squared_error
    assert found == pytest.approx([each(truth, scores) for each in oracles])

    truth = rng.choice([0, 1, np.nan], (60, 3))
    scores = rng.choice([0.1, 0.3, 0.6, 0.9], (60, 3))
    known = [(t[t >= 0], s[t >= 0]) for t, s in zip(truth.T, scores.T, strict=True)]
    expected = {
        "auroc": np.mean([oracle.roc_auc_score(*each) for each in known]),
        "ap": np.mean([oracle.average_precision_score(*each) for each in known]),
        "micro_f1": oracle.f1_score(truth[truth >= 0], scores[truth >= 0] > 0.5),
        "macro_f1": np.mean([oracle.f1_score(t, s > 0.5) for t, s in known]),
    }
    found = {name: metric(scores, truth) for name, metric in MULTI.metrics(truth).items()}
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(("kind", "labels"), [(NUMBERS, Z[:, 0]), (MULTI, tags())])
def test_the_summed_loss_is_the_sum_of_each_splits_loss(kind, labels):
    splits = [Examples(rows, labels[rows]) for rows in (TRAIN.flip(0), torch.arange(100, 300))]
    outputs = torch.stack([Z.T, -Z.T])[:, : len(kind.names)]
    each = [kind.loss(o.T[s.rows], s.labels) for o, s in zip(outputs, splits, strict=True)]
    assert kind.summed_loss(splits, torch.arange(300))(outputs) == pytest.approx(sum(each))


def test_strata_are_quantiles_or_the_rarest_label():
    tiny = torch.tensor([*(1e-12 * np.arange(30)), np.nan])
    assert NUMBERS.strata(tiny)[:30].tolist() == [0] * 10 + [1] * 10 + [2] * 10
    rows = torch.tensor([[1.0, 0, 0], [1, 1, 0], [0, 0, 0], [1, 0, 1]])
    strata = MULTI.strata(rows.repeat_interleave(torch.tensor([6, 5, 2, 1]), dim=0))
    assert strata.tolist() == [1] * 6 + [2] * 5 + [0] * 3
