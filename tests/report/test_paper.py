"""The report's shape, ranks and tests, on scores that are made up."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy import stats

from graphbench.errors import GraphbenchError
from graphbench.report.entries import entries_of
from graphbench.report.latex import escaped
from graphbench.report.layout import arrange
from graphbench.report.outcome import Arm, Outcome, Score
from graphbench.report.report import Shape, save_report
from graphbench.report.results import compare
from graphbench.report.score_tables import scores_table
from graphbench.report.standings import average_ranks, contest, difference, gains_of

USUAL = {
    **{"data": "airport", "source": "usa", "task": "node", "features": "degree"},
    **{"encoder": "gin", "transfer": "direct", "probe": "linear"},
}
NOISE = np.array([0.01, -0.01, 0.0])


def run(pretrain, target, values, control=None, metric="accuracy", first=0, **settings):
    """A value is a seed's score, or a list of its splits' scores. `__` in a key is a dot."""
    settings = USUAL | {key.replace("__", "."): value for key, value in settings.items()}

    def arm(role, values, settings):
        splits = [np.ravel(each).tolist() for each in np.atleast_1d(values)]
        scores = [Score(target, seed, metric, v) for seed, v in enumerate(splits, first)]
        return Arm(role, settings, scores)

    arms = [arm("method", values, settings | {"pretrain": pretrain})]
    if control is not None:
        kept = {key: value for key, value in settings.items() if not key.startswith("pretrain.")}
        arms.append(arm("untrained", control, kept | {"pretrain": "none"}))
    return Outcome(arms, len(arms) - 1, False)


def tables(runs, rows=(), columns=(), unfinished=()):
    entries, gains = entries_of(runs, unfinished), gains_of(compare(runs))
    return [scores_table(grid, entries, gains) for grid in arrange(entries, rows, columns)]


def cells(table):
    return [table.header, *table.rows]


def grid_of(runs):
    return arrange(entries_of(runs))[0]


def test_a_data_sets_own_settings_do_not_split_a_method():
    cora = {"data": "cora", "source": "cora", "encoder": "gcn", "features": "attributes"}
    (table,) = tables(
        [
            run("graphmae", "cora", 0.8, 0.6, pretrain__lr=0.1, **cora),
            run("egi", "cora", 0.7, 0.6, pretrain__lr=0.2, **cora),
            run("egi", "usa", 0.65, 0.55, pretrain__lr=0.3),
            run("graphmae", "usa", 0.6, 0.55, pretrain__lr=0.1),
        ]
    )
    assert cells(table) == [
        ["Method", "USA", "Cora", "Avg. rank"],
        ["EGI", "65.0", "70.0", "1.50"],
        ["GraphMAE", "60.0", "80.0", "1.50"],
        ["Untrained", "55.0", "60.0", "3.00"],
    ]
    assert table.bold == {(0, 1), (1, 2), (0, 3), (1, 3)}
    assert "Cora: GCN, attributes features, from Cora." in table.notes[2]
    assert table.notes[3].endswith("on different targets also differ in pretrain.lr.")


def test_a_swept_key_names_rows_and_only_the_controls_that_it_changes():
    runs = [
        run("egi", "usa", 0.6, w / 100, source=s, encoder__width=w, pretrain__width=w)
        for w in (16, 8)
        for s in ("usa", "brazil")
    ]
    (table,) = tables(runs)
    assert [row[0] for row in table.rows] == [
        *(f"EGI, from {source}, width {w}" for source in ("Brazil", "USA") for w in (8, 16)),
        *("Untrained, width 8", "Untrained, width 16"),
    ]
    assert "also differ" not in " ".join(table.notes)
    assert cells(tables(runs, ["encoder.width"], ["data.source"])[0]) == [
        ["Width", "from Brazil", "from USA"],
        ["width 8", "60.0", "60.0"],
        ["width 16", "60.0", "60.0"],
        ["Untrained, width 8", "8.0", "8.0"],
        ["Untrained, width 16", "16.0", "16.0"],
    ]


def test_bold_is_the_best_on_each_question_as_printed():
    runs = [
        run("egi", "usa", 0.5001, task__shots=1, task__splits=None),
        run("egi", "usa", 0.5002, task__shots=1, task__splits=2, transfer="post-finetune"),
        run("egi", "usa", 0.9, task__shots=None, task__splits=None),
        run("egi", "usa", 0.8, task__shots=None, task__splits=2, transfer="post-finetune"),
        run("egi", "esol", 1200, metric="mae", data="esol"),
        run("egi", "esol", 950, metric="mae", data="esol", transfer="post-finetune"),
    ]
    (table,), (turned,) = tables(runs), tables(runs, ["target", "task.shots"])
    assert table.header[1:4] == [
        "USA, 1 shot (accuracy)",
        "USA, all labels (accuracy)",
        "ESOL (MAE)",
    ]
    assert table.bold == {(0, 1), (1, 1), (0, 2), (1, 3), (0, 4), (1, 4)}
    assert turned.bold == {(column - 1, row + 1) for row, column in table.bold}


KEYS = ["pretrain", "target", "encoder", "task.shots", "encoder.width"]
JOB = st.tuples(
    *map(st.sampled_from, (["egi", "dgi"], ["usa", "brazil"], ["gin", "gcn"], [1, None], [8, 16]))
)


@given(
    st.lists(JOB, min_size=1, unique=True),
    st.permutations(KEYS),
    st.integers(0, 2),
    st.integers(0, 2),
)
def test_every_run_has_exactly_one_cell_in_any_shape(jobs, keys, down, across):
    runs = [
        run(p, t, i / 100, encoder=e, task__shots=s, encoder__width=w)
        for i, (p, t, e, s, w) in enumerate(jobs)
    ]
    grids = arrange(entries_of(runs), keys[:down], keys[down : down + across])
    found = sorted(round(100 * each.summary.mean) for g in grids for each in g.cells.values())
    assert found == list(range(len(jobs)))


def test_a_control_that_was_also_a_job_has_one_row():
    (table,) = tables([run("egi", "usa", 0.6, 0.5), run("none", "usa", 0.5, encoder__idle=1)])
    assert table.rows == [["EGI", "60.0"], ["No pre-training", "50.0"]]


def test_a_gain_over_the_features_is_not_called_transfer(drawn, tmp_path):
    outcome = run("none", "usa", 0.8 + NOISE, [0.5] * 3, encoder="wl")
    method, control = outcome.arms
    outcome.arms[1] = Arm("features", method.settings | {"encoder": "identity"}, control.scores)
    found = save_report([outcome], [], tmp_path, Shape()).partition("What was found")[2]
    assert "Against the input features alone, the encoder clearly helps in 1 of 1" in found
    assert "transfer" not in found


def test_runs_of_two_versions_stay_apart():
    (table,) = tables([run("egi", "usa", 0.5), run("egi", "usa", 0.6, encoder__direction="none")])
    assert table.rows == [["EGI", "50.0"], ["EGI, direction none", "60.0"]]


def test_a_failed_job_is_a_hole_and_has_no_rank():
    runs = [run(p, t, v) for p, v in (("egi", 0.5), ("dgi", 0.6)) for t in ("usa", "brazil")]
    failed = USUAL | {"pretrain": "gmi", "data.target": ["usa"], "data.source": "usa"}
    (table,) = tables([*runs, run("gmi", "brazil", 0.9)], unfinished=[failed])
    assert table.rows[1:] == [["EGI", "50.0", "50.0", "2.00"], ["GMI", "90.0", "missing", "-"]]


def test_average_ranks_are_scipys():
    scores = np.random.default_rng(0).integers(4, size=(5, 6)) / 10
    runs = [run(f"m{m}", f"t{t}", value) for (m, t), value in np.ndenumerate(scores)]
    expected = stats.rankdata(-scores, axis=0).mean(1)
    assert list(average_ranks(grid_of(runs)).values()) == pytest.approx(expected)


def test_methods_are_paired_where_their_splits_agree_and_welch_otherwise():
    ours, theirs = np.random.default_rng(0).random((2, 6))
    one, same, later, finer = (
        compare([each])[0]
        for each in (
            run("egi", "usa", ours),
            run("dgi", "usa", theirs[:4]),
            run("dgi", "usa", theirs[:4], first=10),
            run("dgi", "usa", np.stack([theirs[:4]] * 2, axis=1)),
        )
    )
    paired = stats.ttest_rel(ours[:4], theirs[:4])
    assert difference(one, same).estimate.interval == pytest.approx(paired.confidence_interval())
    welch = stats.ttest_ind(ours, theirs[:4], equal_var=False)
    for other in (later, finer):
        assert not (found := difference(one, other)).paired
        assert found.estimate.interval == pytest.approx(welch.confidence_interval())


def test_a_test_against_the_control_is_the_gain_with_the_luck_of_its_items():
    rng = np.random.default_rng(0)

    def arm(role):
        errors = rng.normal(size=(3, 1, 20)).tolist()
        scores = [
            Score("g", i, "mae", [rng.random()], "", "", e, 0.2) for i, e in enumerate(errors)
        ]
        return Arm(role, USUAL | {"pretrain": role}, scores)

    runs = [Outcome([arm("method"), arm("untrained")], 1, False)]
    (found,) = contest(grid_of(runs)).differences.values()
    assert found.estimate == compare(runs)[0].gain()
    assert found.estimate.error > 1  # the seeds alone differ by less


def test_a_leader_picked_by_its_scores_pays_for_every_pair():
    values = np.random.default_rng(0).normal(0.5, 0.01, (4, 5)) + np.array([[0], [0.1], [0], [0]])
    grid = grid_of([run(f"m{m}", "usa", each) for m, each in enumerate(values)])
    least = min(stats.ttest_rel(values[1], values[m]).pvalue for m in (0, 2, 3))
    for wanted, tests in (((), 6), (["M1"], 3)):
        found = contest(grid, wanted)
        assert found.method.text == "m1"
        assert min(d.p_holm for d in found.differences.values()) == pytest.approx(tests * least)
    with pytest.raises(GraphbenchError, match=r"no row matches.*reference='m0'"):
        contest(grid, ["egi"])


def test_among_equal_methods_the_leader_rarely_wins_clearly():
    def alarm(values):
        found = contest(grid_of([run(f"m{m}", "usa", each) for m, each in enumerate(values)]))
        return any(each.verdict for each in found.differences.values())

    draws = np.random.default_rng(0).normal(0.5, 0.05, (400, 8, 10))
    assert np.mean(list(map(alarm, draws))) < 0.06


@pytest.fixture
def drawn(monkeypatch):
    """The figures in the order of their drawing, which is skipped."""
    figures = []

    def save(canvas, path, **options):
        Path(path).touch()
        figures.extend([canvas] * (options["format"] == "png"))

    monkeypatch.setattr(Figure, "savefig", save)
    return figures


def test_a_curve_has_each_methods_means_in_its_one_colour(drawn, tmp_path):
    runs = [
        run(name, "usa", base + epochs / 1000 + NOISE, 0.4 - NOISE, pretrain__epochs=epochs)
        for name, base in (("egi", 0.6), ("dgi", 0.4))
        for epochs in (100, 1, 10)
    ]
    text = save_report(runs, [], tmp_path, Shape())
    curve, scores, _ = (each.axes[0] for each in drawn)
    dgi, egi, untrained = curve.lines
    assert egi.get_ydata() == pytest.approx([60.1, 61, 70])
    assert np.diff(egi.get_xdata()) == pytest.approx(np.log(10))
    assert untrained.get_ydata() == pytest.approx([40] * 3)
    colours = [line.get_color() for line in scores.lines if line.get_markersize() == 5]
    assert colours == [dgi.get_color()] * 3 + [egi.get_color()] * 3 + [untrained.get_color()]
    assert len(set(colours)) == 3
    assert "clearly helps in 4 of 6 cases" in text
    assert "gain is +30.0 [+25.0, +35.0] points, by EGI, pre-training epochs 100 on USA" in text


def test_a_heat_map_shows_gains_and_is_redrawn_only_for_other_scores(drawn, tmp_path):
    gains = {("a", "a"): 0.1, ("a", "b"): -0.2, ("b", "a"): 0.0}
    runs = [run("egi", t, 0.5 + gain, 0.5, source=s) for (s, t), gain in gains.items()]
    for _ in range(2):
        save_report(runs, [], tmp_path, Shape())
    assert len(drawn) == 3
    matrix = drawn[0].axes[0].collections[0].get_array().filled(np.nan)
    np.testing.assert_allclose(matrix, [[10, -20], [0, np.nan]])
    save_report(runs[:2], [], tmp_path, Shape())
    assert sorted(p.stem for p in tmp_path.glob("plots/*.pdf")) == ["gains", "scores"]


ODD = ["a_b 50% & #1", "=<i>$x^2$", "\\input{x}~图λé--", "[2]*"]


def odd_report(out):
    runs = [
        run("my_loss", t, 0.6 + NOISE, 0.5, data="file", source=s) for s in ODD[:2] for t in ODD
    ]
    save_report(runs, [], out, Shape())


def test_odd_names_stay_text(drawn, tmp_path):
    odd_report(tmp_path)
    assert "<i>" not in (tmp_path / "report.html").read_text("utf-8")
    assert "'=<i>$x^2$" in set(pd.read_csv(tmp_path / "comparisons.csv").target)
    assert escaped("-1.5 [-2.0, +1] a-1 x--y") == "$-$1.5 {[}$-$2.0, +1{]} a-1 x-{}-y"
    assert escaped("é图") == r"é{\ifdefined\Umathchar{}图\else{}U+56FE\fi}"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_the_document_compiles(tmp_path):
    odd_report(tmp_path)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]


def test_the_caption_says_which_method_a_tuned_setting_belongs_to():
    runs = [
        run("mine", "usa", 0.6, pretrain__noise="tuned(1,2)", pretrain__lr=0.1),
        run("egi", "usa", 0.5, pretrain__lr="tuned(0.1,0.2)"),
    ]
    notes = tables(runs)[0].notes
    assert "tuned" not in notes[1] and notes[1].startswith("Throughout")
    assert "EGI: pre-training lr tuned." in notes[2]
    assert "mine: pre-training noise tuned, pre-training lr 0.1." in notes[2]
