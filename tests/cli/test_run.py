import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml
from filelock import FileLock

import graphbench
from graphbench.report.results import NAMES
from tests.helpers import TINY, needs_data, process, results


def test_a_run_writes_its_files_and_prints_their_means(cli):
    status, printed, warnings = cli(*TINY, "out=run")
    assert (status, warnings) == (0, "")
    frame = results("run")
    assert list(frame.columns) == [*NAMES, "seed", "metric", "value"]
    means = frame[frame.metric == "accuracy"].groupby(["encoder", "pretrain"]).value.mean()
    method, untrained, features = (
        100 * means[key] for key in [("gin", "egi"), ("gin", "none"), ("identity", "none")]
    )
    for text in (printed, Path("run/table.md").read_text(), Path("run/table.tex").read_text()):
        for number in (
            f"{method:.1f}",
            f"{untrained:.1f}",
            f"{features:.1f}",
            f"{method - untrained:+.1f}",
        ):
            assert number in text
    assert yaml.safe_load(Path("run/config.yaml").read_text())["pretrain"]["epochs"] == 3
    assert sorted(path.name for path in Path("run/checkpoints").iterdir()) == [
        "seed0.pt",
        "seed1.pt",
    ]
    assert Path("run/scores.png").read_bytes().startswith(b"\x89PNG")


def test_the_same_seed_gives_the_same_file_in_any_process():
    for name, workers in (("1", 1), ("2", 2)):
        done = process(
            *TINY,
            f"out=run{name}",
            "store=null",
            f"workers={workers}",
            PYTHONHASHSEED=name,
            OMP_NUM_THREADS=name,
        )
        assert (done.returncode, done.stderr) == (0, "")
    assert Path("run1/results.csv").read_bytes() == Path("run2/results.csv").read_bytes()


def test_a_sweep_keeps_every_job_and_agrees_with_single_runs(cli):
    common = [each for each in TINY if not each.startswith("seeds")]
    assert cli(*common, "encoder.width=8,16", "-m", "seed=0,1,2", "out=sweep")[0] == 0
    swept = results("sweep").query("pretrain == 'egi' and metric == 'auroc'")
    assert swept.value.nunique() == len(swept) == 6
    cli(*common, "encoder.width=16", "seeds=3", "out=single", "store=null")
    single = results("single").query("pretrain == 'egi' and metric == 'auroc'")
    assert swept[swept["encoder.width"].astype(int) == 16].value.tolist() == single.value.tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sede=1", "Did you mean seed?"),
        ("+sede=1", "Did you mean seed?"),
        ("++sede=1", "Did you mean seed?"),
        ("pretrian=egi", "Did you mean pretrain?"),
        ("pretrain=egii", "Did you mean egi?"),
        ("pretrain.hpos=3", "Did you mean pretrain.hops?"),
        ("+pretrain.hpos=3", "Did you mean pretrain.hops?"),
        ("++pretrain.epoch=3", "Did you mean pretrain.epochs?"),
        ("pretrain=none +pretrain.hpos=3", "pretrain.hpos: no such setting"),
        ("+features.width=3", "features.degree.width"),
        ("pretrain.hops=abc", "pretrain.hops=abc: should be a valid integer"),
        ("pretrain.hops=-1", "pretrain.hops=-1: should be greater than or equal to 1"),
        ("pretrain.lr=nan", "pretrain.lr=nan"),
        ("seeds=0", "seeds=0"),
        ("controls=maybe", "controls=maybe"),
        ("encoder.norm=bach", "Did you mean batch?"),
        ("data=airport data.source=europa", "Did you mean europe?"),
        ("encoder=identity", "Use pretrain=none"),
        ("encoder=gin,gcn", "Add -m"),
        ("~seed", "seed cannot be deleted"),
        ("seed=???", "seed"),
        ("out=é", "\"out='é'\""),
        ("rnu", "Did you mean run?"),
        ("-m pretrain.hops=1,0", "in the job pretrain.hops=0"),
    ],
)
def test_bad_settings_are_refused_before_any_work(cli, tmp_path, arguments, message):
    status, _, error = cli(*arguments.split())
    assert status == 1
    assert message in error
    assert not list(tmp_path.iterdir())


def test_a_setting_with_no_effect_is_named(cli):
    assert "pretrain.epochs has no effect" in cli(*TINY, "pretrain=none")[2]


def test_runs_never_share_or_overwrite_a_folder(cli):
    cli(*TINY)
    cli(*TINY)
    assert len(list(Path("outputs").glob("*/results.csv"))) == 2

    assert cli(*TINY, "out=run")[0] == cli(*TINY, "out=run")[0] == 0
    before = Path("run/results.csv").read_bytes()
    assert "holds a different run" in cli(*TINY, "out=run", "seed=5")[2]
    with FileLock("run/.lock"):
        assert "another run is writing" in process(*TINY, "out=run").stderr
    assert Path("run/results.csv").read_bytes() == before

    Path("results.csv").write_text("mine")
    assert "would be overwritten" in cli(*TINY, "out=.")[2]


def test_an_interrupted_run_leaves_no_half_written_file(tmp_path):
    command = [sys.executable, "-m", "graphbench", *TINY, "seeds=5000", "out=run"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as running:
        while running.poll() is None and not Path("run/checkpoints/seed3.pt").exists():
            time.sleep(0.05)
        running.send_signal(signal.SIGTERM)
        error = running.communicate()[1]
    assert running.returncode == 130
    assert "Traceback" not in error
    assert not list(tmp_path.rglob("*.part"))
    assert not Path("run/results.csv").exists()


def test_help_and_version_import_nothing_heavy():
    done = process("--help", PYTHONPROFILEIMPORTTIME="1")
    assert "airport" in done.stdout
    assert "Examples" in done.stdout
    assert "torch" not in done.stderr
    assert process("--version").stdout == f"graphbench {graphbench.__version__}\n"


@needs_data("airport")
def test_the_main_job_reaches_the_official_scores(cli):
    assert cli("pretrain=egi", "data=airport", "out=run")[0] == 0
    means = 100 * results("run").groupby(["encoder", "pretrain", "target"]).value.mean()
    targets = ["europe", "usa", "brazil"]
    assert (means["gin", "egi"][targets] >= [55.5, 61, 72.5]).all()
    assert means["gin", "none"][targets].tolist() == pytest.approx([55.8, 61.6, 70.0], abs=2.5)
    assert means["identity", "none"][targets].tolist() == pytest.approx([52.8, 55.7, 67.1], abs=2.5)
