from pathlib import Path

import pandas as pd
import pytest

from graphbench.experiment.tables.base import Request, load_table
from graphbench.locations import option_files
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
