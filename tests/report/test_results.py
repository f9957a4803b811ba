import pandas as pd
import pytest
from scipy import stats

from graphbench.report.comparison_table import comparison_table
from graphbench.report.outcome import Arm, Outcome, Score
from graphbench.report.results import NAMES, compare, long_form
from graphbench.report.table import Table, save_csv


def outcome(method, control, first_seed=0, **settings):
    def arm(role, values, pretrain):
        scores = [Score("t", seed, "accuracy", [v]) for seed, v in enumerate(values, first_seed)]
        return Arm(role, dict.fromkeys(NAMES, "x") | {"pretrain": pretrain} | settings, scores)

    return Outcome([arm("method", method, "egi"), arm("untrained", control, "none")], 1, False)


def test_the_gain_is_scipys_paired_interval():
    method, control = [0.6, 0.7, 0.65, 0.8], [0.55, 0.69, 0.6, 0.7]
    (comparison,) = compare([outcome(method, control)])
    assert comparison.gain().interval == pytest.approx(
        stats.ttest_rel(method, control).confidence_interval()
    )
    assert comparison_table([comparison]).rows == [
        ["t", "egi", "68.8 ± 8.5", "63.5", "+5.3 [-0.6, +11.1]"]
    ]


def test_one_seed_has_no_interval():
    assert comparison_table(compare([outcome([0.6], [0.5])])).rows == [
        ["t", "egi", "60.0", "50.0", "+10.0"]
    ]


def test_equal_settings_and_seed_count_once_and_others_stay_apart():
    narrow, wide = {"encoder.width": 8}, {"encoder.width": 16}
    runs = [
        outcome([0.1, 0.2], [0, 0], **narrow),
        outcome([0.2, 0.6], [0, 0], first_seed=1, **narrow),
        outcome([0.9], [0], **wide),
    ]
    assert [each.samples() for each in compare(runs)] == [[0.1, 0.2, 0.6], [0.9]]
    frame = long_form(runs)
    assert list(frame.columns) == [*NAMES, "seed", "metric", "value", "encoder.width"]
    assert frame[frame.pretrain == "egi"]["encoder.width"].tolist() == ["8", "8", "8", "16"]


def test_users_text_stays_text(tmp_path):
    table = Table("title\n\\evil", ["name"], [["a|b_c <i> [x](y) 5% \\input{x}"]])
    assert r"| a\|b\_c \<i\> [x\](y) 5% \\input{x} |" in table.markdown()
    assert r"5\% \textbackslash{}input\{x\}" in table.latex()
    assert "% \\evil" in table.latex()
    save_csv(pd.DataFrame({"name": ["=1+1", "-5", "@x", "a"], "value": -1.5}), tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text().split()[1:] == [
        "'=1+1,-1.5",
        "-5,-1.5",
        "'@x,-1.5",
        "a,-1.5",
    ]
