import re
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from scipy import stats

from graphbench.report.outcome import Outcome
from graphbench.report.statistics import holm
from tests.helpers import ROOT, TINY, results


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.5]) == pytest.approx([0.04, 0.09, 0.09, 0.5])
    assert holm([]) == []


def test_runs_merge_with_their_tests_and_holes(cli):
    cli(*TINY, "seeds=3", "out=runs/a")
    cli(*TINY, "seed=2", "seeds=2", "out=runs/b")
    cli(*TINY, "pretrain=dgi", "data.target=barabasi-albert", "out=runs/c")
    status, printed, _ = cli("report", "runs=runs", "out=report")
    assert status == 0
    scores = results("report").query(
        "metric == 'accuracy' and target == 'forest-fire' and encoder == 'gin'"
    )
    method, control = (scores[scores.pretrain == name].value.to_numpy() for name in ("egi", "none"))
    assert len(method) == len(control) == 4
    tests = pd.read_csv("report/tests.csv")
    (p,) = tests.query("pretrain == 'egi' and metric == 'accuracy'").p
    assert p > stats.ttest_rel(method, control).pvalue  # which knows nothing of the test items
    assert tests.p_holm.tolist() == pytest.approx(holm(tests.p.tolist()))
    cell = f"{100 * method.mean():.1f} ± {100 * method.std(ddof=1):.1f}"
    assert re.search(r"EGI +missing +" + re.escape(cell), printed)
    assert re.search("over 4 seeds|4 seeds on Forest-Fire", printed)

    page = Path("report/report.html").read_text(encoding="utf-8")
    best = (
        results("report")
        .query("metric == 'accuracy' and target == 'forest-fire'")
        .groupby(["encoder", "pretrain"])
        .value.mean()
        .max()
    )
    assert f"<b>{100 * best:.1f} ±" in page
    assert re.findall(r'(?:src|href)="(.{5})', page) == ["data:"] * 2


def test_a_sweep_ends_with_the_report_which_can_then_be_reshaped(cli):
    sweep = ("-m", *TINY, "pretrain=dgi", "task.shots=1,3", "out=sweep")
    printed = cli(*sweep)[1]
    assert cli("report", "runs=sweep", "out=same")[1].startswith(
        printed.partition("\nFiles in")[0].partition("Reused")[0]
    )
    assert Path("sweep/plots/curve-task-shots.pdf").read_bytes().startswith(b"%PDF")
    assert Path("sweep/scores.png").read_bytes() == Path("same/plots/scores.png").read_bytes()
    assert re.search("<h1>What was found</h1>", Path("sweep/report.html").read_text("utf-8"))

    printed = cli("report", "runs=sweep", "rows=task.shots", "metric=auroc", "reference=dgi")[1]
    assert re.match(r"AUROC \(%\): Forest-Fire\n\nShots +DGI +Untrained .*\n1 shot ", printed)
    assert "Did you mean task.shots?" in cli("report", "runs=sweep", "rows=task.shot", "out=no")[2]
    assert not Path("no").exists()


def test_a_name_stays_text_in_the_page(cli):
    nx.write_gml(nx.karate_club_graph(), "<img src=x>.gml")
    cli("data=file", "data.target='<img src=x>.gml'", "data.labels=club", *TINY[2:], "out=runs/a")
    assert cli("report", "runs=runs", "out=report")[0] == 0
    page = Path("report/report.html").read_text(encoding="utf-8")
    assert "&lt;img src=x&gt;" in page
    assert "<img src=x" not in page


def test_bad_folders_are_named(cli):
    assert "no finished run" in cli("report", "runs=nowhere")[2]
    Path("run.json").write_text("{")
    assert "run.json is damaged" in cli("report", "runs=.")[2]


def test_results_of_format_1_still_open():
    method, *_ = Outcome.load(ROOT / "tests/fixtures/run-v1.json").arms
    assert method.settings["pretrain"] == "egi"
    assert [score.seed for score in method.scores] == [0]


def test_runs_on_an_edited_file_stay_apart(cli):
    graph = nx.karate_club_graph()
    for name, seeds in (("a", 3), ("b", 2)):
        nx.write_gml(graph, "club.gml")
        cli(
            "data=file",
            "data.target=club.gml",
            "data.labels=club",
            *TINY[2:],
            f"seeds={seeds}",
            f"out=runs/{name}",
        )
        graph.add_edge(0, 33)
    cli("report", "runs=runs", "out=report")
    assert sorted(results("report").query("pretrain == 'egi'").groupby("content").size()) == [2, 3]
