import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.model_selection import GridSearchCV, ShuffleSplit
from sklearn.svm import SVC

from graphbench.experiment.tables.base import Request, load_table
from graphbench.experiment.tables.ddgk import official_protocol
from graphbench.locations import option_files
from graphbench.report.curves import best_epoch, save_curves
from tests.helpers import TINY, results, settings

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
def test_every_part_of_every_table_is_a_valid_job(name):
    table, request = load_table(name, ()), Request(settings(), quick=False)
    table.require_known_keys(request)
    for overrides in table.parts(request).values():
        table.check_part(table.settings_of(request, overrides))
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


def test_a_typed_setting_reaches_every_job_that_has_it():
    table = load_table("gin", ())
    request = Request(replace(settings(), overrides=("transfer.epochs=350",)), quick=False)
    jobs = [table.settings_of(request, each) for each in table.parts(request).values()]
    assert {job.transfer["epochs"] for job in jobs if "epochs" in job.transfer} == {350}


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
