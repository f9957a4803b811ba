import runpy
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.model_selection import GridSearchCV, ShuffleSplit
from sklearn.svm import SVC

from graphbench.config.compose import require_known_somewhere
from graphbench.experiment.tables.base import load_table
from graphbench.experiment.tables.ddgk import official_protocol
from graphbench.experiment.tables.request import Request
from graphbench.locations import option_files
from graphbench.report.curves import best_epoch, save_curves
from tests.helpers import ROOT, TINY, results, settings

TABLE = f"""
title: Mine
source: nowhere
minutes: 1
common: {list(TINY)}
quick: [seeds=1]
columns:
  F: {{name: forest-fire}}
  B: {{name: barabasi-albert, metric: auroc}}
  Lost: {{no_data: true}}
rows:
  EGI: ["data.source={{name}}"]
paper:
  EGI: {{F: 71.0, Lost: 50}}
"""


def test_a_table_holds_the_numbers_of_its_runs(cli):
    Path("mine/tables").mkdir(parents=True)
    Path("mine/tables/mine.yaml").write_text(TABLE)
    status, printed, _ = cli("reproduce", "--config-dir", "mine", "table=mine", "out=table")
    assert status == 0
    assert "no data (50.0)" in printed
    table = pd.read_csv("table/table.csv").set_index("column")
    cli(*TINY, "controls=false", "data.source=barabasi-albert", "out=run", "store=null")
    values = results("run").query("metric == 'auroc'").value
    assert table.loc["B", ["ours", "std", "n"]].tolist() == pytest.approx(
        [values.mean(), values.std(), 2]
    )
    assert table.paper.dropna().to_dict() == {"F": 0.71, "Lost": 0.5}

    printed = cli("reproduce", "--config-dir", "mine", "table=mine", "quick=true", "probe=mlp")[1]
    assert "QUICK VERSION" in printed
    assert "Changed from the table's own settings: probe=mlp" in printed


def test_without_a_name_the_tables_are_listed(cli, tmp_path):
    assert "egi-airport" in cli("reproduce")[1]
    assert "Did you mean egi-airport?" in cli("reproduce", "table=airport")[2]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", option_files("tables"))
def test_every_setting_of_every_table_makes_a_valid_job(name):
    table, request = load_table(name, ()), Request(settings())
    budgets = [request, *([] if table.full is None else [replace(request, budget="full")])]
    seen, jobs = set(), []
    for asked, part in [(each, part) for each in budgets for part in table.parts(each)]:
        if not seen >= set(part.overrides):  # composing is slow, so each override is tried once
            seen.update(part.overrides)
            jobs.append(asked.compose(part.overrides))
            table.check_part(jobs[-1][0])
    require_known_somewhere(jobs)
    cells = {(cell.row, cell.column) for cell in table.cells(request, {}, Path())}
    assert {(row, column) for row, columns in table.paper.items() for column in columns} <= cells


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("metric:", "metrc:", "columns.B.metrc: no such setting. Did you mean columns.B.metric?"),
        ("no_data: true", "no_data: maybe", "columns.Lost.no_data=maybe"),
        ("Lost: 50", "Lots: 50", "paper.EGI: the table has no Lots. Did you mean Lost?"),
        ("common:", "comon:", "Did you mean common?"),
    ],
)
def test_a_misspelt_table_is_refused(cli, right, wrong, message):
    Path("mine/tables").mkdir(parents=True)
    Path("mine/tables/mine.yaml").write_text(TABLE.replace(right, wrong))
    status, _, error = cli("reproduce", "--config-dir", "mine", "table=mine")
    assert status == 1
    assert "mine.yaml" in error
    assert message in error


AS_IN_BUDGETS = (*TINY, "pretrain=none", "transfer=post-finetune", "transfer.warm_up=0")
BUDGETS = f"""
title: Budgets
source: nowhere
minutes: 3
common: {[*AS_IN_BUDGETS, "transfer.epochs=2"]}
full: [transfer.epochs=3]
methods: columns
like: GIN
columns:
  GIN: {{full: ["encoder.width=2,8"], cost: 2}}
  GIN (paper's protocol): {{full: ["encoder.width=2,8"], cost: 2, best_epoch: true}}
  GCN: [encoder=gcn]
rows:
  Forest fire, small: {{overrides: [data.target=forest-fire], cost: 30}}
  B: {{overrides: [data.target=barabasi-albert], cost: 60}}
"""


@pytest.fixture
def budgets(cli):
    Path("mine/tables").mkdir(parents=True)
    Path("mine/tables/mine.yaml").write_text(BUDGETS)
    return lambda *more: cli("reproduce", "--config-dir", "mine", "table=mine", *more)


def test_the_full_budget_tunes_a_clean_cell_and_not_the_papers(cli, budgets):
    status, _, error = budgets("full=true", "rows=forest-fire-small", "columns=[gin*]", "out=table")
    assert status == 0, error
    table = pd.read_csv("table/table.csv").set_index("column")
    assert table.budget.tolist() == ["full", "full"]
    sweep = ("transfer.epochs=3", "controls=false", "encoder.width=2,8", "tune=encoder.width")
    cli("-m", *AS_IN_BUDGETS, *sweep, "out=run")
    assert table.ours["GIN"] == pytest.approx(
        results("run").query("metric == 'accuracy'").value.mean()
    )
    best = [np.mean(best_epoch(folder)) for folder in Path("run/jobs").iterdir()]
    assert table.ours["GIN (paper's protocol)"] == pytest.approx(max(best))
    assert min(best) < max(best)

    # Two widths at 60 x 2 minutes are left of GIN, and GCN's 30 and 60.
    printed = budgets("full=true", "dry_run=true")[1]
    assert "Jobs: 6; done: 2; left: 4" in printed
    assert "about 5.5, and 2 for the longest" in printed
    doubled = budgets("full=true", "dry_run=true", "transfer.epochs=6", "encoder.width=4", "rows=b")
    assert "about 6, and 4 for the longest" in doubled[1]
    assert budgets("full=true", "rows=[forest*]", "out=table")[0] == 0  # wider, in the same folder


def test_an_own_method_joins_the_table_and_typed_settings_reach_every_run(cli, budgets):
    own = "add={My SAGE: {encoder: sage, encoder.width: 4}}"
    typed = ("full=true", "transfer.epochs=4", "rows=[forest*]", "columns=gcn")
    status, _, error = budgets(
        own, *typed, "hydra/launcher=joblib", "hydra.launcher.n_jobs=1", "out=t"
    )
    assert status == 0, error
    table = pd.read_csv("t/table.csv").set_index("column")
    assert table.budget.to_dict() == dict.fromkeys(["GCN", "My SAGE"], "full transfer.epochs=4")
    plain = ("transfer.epochs=4", "controls=false", "encoder=sage", "encoder.width=4", "out=run")
    assert "Reused 2 of 2" in cli(*AS_IN_BUDGETS, *plain)[1]
    assert table.ours["My SAGE"] == pytest.approx(
        results("run").query("metric == 'accuracy'").value.mean()
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("rows=forest", "rows: the table has no forest. Choose from: forest-fire-small, b."),
        ("transfer.epoch=4", "Did you mean transfer.epochs?"),
        ("add={Mine: {encoder.widht: 4}}", "Did you mean encoder.width?"),
        ("add={GCN: {encoder: sage}}", "has a GCN already"),
        ("task.test=0.2,0.3", "task.test is no setting of the method"),
    ],
)
def test_a_bad_request_is_refused(budgets, typed, message):
    assert message in budgets("columns=gcn", typed)[2]


def test_the_page_shows_each_cell_at_its_largest_budget():
    header = "table,row,column,budget,ours,std,n,percent"
    Path("results.csv").write_text(
        f"{header},earlier\ncitation,DGI,Cora,default,0.7,,1,True,True\n"
        "citation,MVC,Cora,default,0.9,,1,True,True\n"
    )
    Path("run").mkdir()
    Path("run/table.csv").write_text(
        f"{header}\ncitation,DGI,Cora,full seeds=5,0.81,0.01,5,True\n"
        "citation,MVC,Cora,quick,0.5,,1,True\n"
    )
    runpy.run_path(str(ROOT / "scripts/reproduction_page.py"))["write_page"](["run"], Path())
    page = Path("reproduction.md").read_text("utf-8")
    assert "| DGI | 81.0 ± 1.0 (82.3) F1 | not run (71.8) |" in page
    assert "| MVC | 90.0 (83.5) D† |" in page
    assert "F1 is that with seeds=5." in page
    assert "| citation | 1 full, 1 default | 1 of 2, and 1 higher |" in page


def test_the_best_epoch_is_one_for_all_folds():
    scores = {0: [0.9, 0.7, 0.1], 1: [0.1, 0.6, 0.8]}  # each fold alone would choose another
    rows = [
        {"stage": "transfer", "role": role, "seed": 0, "split": fold, "epoch": epoch}
        | {"validation": value if role == "method" else epoch}
        for role in ("method", "scratch")
        for fold, values in scores.items()
        for epoch, value in enumerate(values)
    ]
    save_curves(rows, Path())
    assert best_epoch(Path()) == [0.7, 0.6]


def test_ddgks_official_protocol_is_a_grid_search_on_the_test_splits():
    rng = np.random.default_rng(0)
    labels = rng.integers(2, size=40)
    z = (rng.normal(size=(40, 2)) + 0.7 * labels[:, None]) / 10
    grid = {"C": 10 ** np.arange(0, 8.5, 0.5), "kernel": ["linear", "rbf", "poly", "sigmoid"]}
    splits = ShuffleSplit(10, test_size=0.1, random_state=8191)
    search = GridSearchCV(SVC(gamma="auto", max_iter=20_000), grid, cv=splits, refit=False)
    with warnings.catch_warnings(action="ignore"):
        best = search.fit(cdist(z, z), labels).best_score_
    assert 0.6 < best < 1
    assert np.mean(official_protocol(z, labels)) == pytest.approx(best)
