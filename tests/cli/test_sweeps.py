import importlib.util
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil
import pytest
from torch.testing import assert_close

from graphbench.experiment.checkpoint import Checkpoint
from graphbench.experiment.pretrained import StoredResumePoint
from tests.helpers import TINY, needs_data, process, results

PLUGIN = """
import sys
from graphbench import Objective

class Moody(Objective):
    def __init__(self, encoder, *, mood: str):
        super().__init__()
        self.mood = mood

    def fit(self, graph, x):
        with open("trainings.log", "a") as log:
            log.write(self.mood + "\\n")

    def loss(self, encoder, batch):
        if self.mood == "exit":
            sys.exit(2)
        if self.mood == "raise":
            raise RuntimeError("in a mood")
        return (encoder.nodes(batch.graph, batch.x) - len(self.mood)).square().mean()
"""
MOODY = ("--config-dir", "mine", "-m", *TINY, "pretrain=moody")
LAUNCHERS = {"basic": "hydra", "joblib": "joblib", "submitit_local": "submitit", "ray": "ray"}


@pytest.fixture
def plugin(request, isolated):
    """Under a name of its own, since a process imports a module once."""
    name = "moody_" + "".join(filter(str.isalnum, request.node.name))
    Path("mine/pretrain").mkdir(parents=True)
    Path(f"mine/{name}.py").write_text(PLUGIN)
    Path("mine/pretrain/moody.yaml").write_text(f"_target_: {name}.Moody\nmood: a\n")
    return Path(f"mine/{name}.py")


def trainings():
    log = Path("trainings.log")
    return log.read_text().split() if log.exists() else []


def test_failures_stop_nothing_and_are_all_listed_and_reported(cli, plugin):
    status, printed, error = cli(*MOODY, "pretrain.mood=a,raise,bb,exit,ccc", "out=runs/sweep")
    assert status == 1
    assert "2 of 5 jobs failed" in error
    for line, cause in zip(error.splitlines()[1:], ("in a mood", "SystemExit"), strict=True):
        assert cause in Path(line.split("(log: ")[1].rstrip(")")).read_text()
    assert set(results("runs/sweep")["pretrain.mood"]) == {"a", "bb", "ccc", ""}

    cli("report", "runs=runs", "out=report")
    assert Path("report/table.md").read_text("utf-8") == Path("runs/sweep/table.md").read_text(
        "utf-8"
    )
    rows = [line for line in printed.splitlines() if "missing" in line]
    assert {word for line in rows for word in line.split()} >= {"raise", "exit"}
    assert len(rows) == 2


def test_only_the_holes_are_filled_and_a_dry_run_counts_them(cli, plugin):
    cli(*MOODY, "pretrain.mood=a,bb", "probe=linear,mlp", "out=sweep")
    assert sorted(trainings()) == ["a", "a", "bb", "bb"]  # two seeds, shared by the probes
    wider = (*MOODY, "pretrain.mood=a,bb,ccc", "probe=linear,mlp", "out=sweep")
    assert "Jobs: 6; done: 4; left: 2." in cli(*wider, "dry_run=true")[1]
    assert "Reused 32 of 36" in cli(*wider)[1]
    assert trainings()[4:] == ["ccc", "ccc"]


def test_an_edited_plugin_misses_the_store(plugin):
    job = ("--config-dir", "mine", *TINY, "pretrain=moody", "controls=false")
    process(*job, "out=before")
    plugin.write_text(PLUGIN.replace("- len(", "+ len("))
    assert "Reused" not in process(*job, "out=after").stdout
    assert not results("before").equals(results("after"))


def kill_when(condition, *arguments):
    command = [sys.executable, "-m", "graphbench", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as running:
        while running.poll() is None and not condition():
            time.sleep(0.01)
        assert running.poll() is None
        parent = psutil.Process(running.pid)
        for each in (*parent.children(recursive=True), parent):
            with suppress(psutil.NoSuchProcess):
                each.send_signal(signal.SIGKILL)


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_a_killed_sweep_ends_as_an_undisturbed_one(cli, plugin, launcher):
    if importlib.util.find_spec(LAUNCHERS[launcher]) is None:
        pytest.skip(f"the extra for {launcher} is not installed")
    sweep = (*MOODY, "pretrain.mood=a,bb,ccc", "pretrain.epochs=150", "pretrain.patience=null")
    cli(*sweep, "store=null", "out=calm")
    Path("trainings.log").unlink()
    disturbed = (*sweep, f"hydra/launcher={launcher}", "out=sweep")

    kill_when(trainings, *disturbed)
    kill_when(lambda: list(Path("sweep").glob("jobs/*/run.json")), *disturbed)
    finished = {
        pd.read_json(path, typ="series").arms[0]["settings"]["pretrain.mood"]
        for path in Path("sweep").glob("jobs/*/run.json")
    }
    so_far = len(trainings())
    done = process(*disturbed)
    assert done.returncode == 0, done.stderr
    assert Path("sweep/results.csv").read_bytes() == Path("calm/results.csv").read_bytes()
    assert not finished & set(trainings()[so_far:])


def test_eight_processes_fill_one_store(cli, plugin):
    job = ("--config-dir", "mine", *TINY, "pretrain=moody", "seeds=6")
    eight = [
        subprocess.Popen(
            [sys.executable, "-m", "graphbench", *job, f"out=run{n}"], stdout=subprocess.DEVNULL
        )
        for n in range(8)
    ]
    assert [each.wait() for each in eight] == [0] * 8
    assert len(trainings()) == 6
    cli(*job, "store=null", "out=alone")
    assert all(results(f"run{n}").equals(results("alone")) for n in range(8))


@pytest.mark.parametrize("objective", ["egi", "bgrl"])
def test_pretraining_resumes_to_the_same_weights(cli, monkeypatch, objective):
    job = (*TINY, f"pretrain={objective}", "pretrain.epochs=12", "seeds=1", "controls=false")
    cli(*job, "store=null", "out=whole")
    saves, save = [], StoredResumePoint.save

    def save_then_stop(resume_point, state):
        save(resume_point, state)
        saves.append(len(state["curve"]))
        if len(saves) == 5:
            raise OSError("pre-empted")

    monkeypatch.setattr("graphbench.training.loop.SAVE_EVERY_SECONDS", 0)
    monkeypatch.setattr(StoredResumePoint, "save", save_then_stop)
    assert cli(*job, "out=resumed")[0] == 1
    assert cli(*job, "out=resumed")[0] == 0
    assert saves == list(range(1, 13))
    whole, resumed = (
        Checkpoint.load(f"{name}/checkpoints/seed0.pt") for name in ("whole", "resumed")
    )
    assert_close(resumed.encoder_state, whole.encoder_state, rtol=0, atol=0)
    assert resumed.curve == whole.curve
    assert not list(Path("outputs/store/unfinished").iterdir())


def test_curves_go_to_csv_and_tensorboard(cli):
    events = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    cli(*TINY, "seeds=1", "tensorboard=true", "out=run")
    logged = (
        events.EventAccumulator("run/tensorboard").Reload().Scalars("pretrain loss/method/seed0")
    )
    assert [event.value for event in logged] == pytest.approx(
        pd.read_csv("run/curves.csv").loss.tolist()
    )


@needs_data("airport")
def test_fetch_checks_what_is_there(cli):
    assert "europe, usa, brazil" in cli("fetch", "data=airport")[1]


def test_a_key_goes_to_the_jobs_that_have_it(cli):
    modes = ("-m", *TINY, "transfer=direct,post-finetune", "controls=false")
    assert cli(*modes, "transfer.epochs=11,12", "out=sweep")[0] == 0
    found = results("sweep")[["transfer", "transfer.epochs"]].drop_duplicates().to_numpy().tolist()
    assert found == [["direct", ""], ["post-finetune", "11"], ["post-finetune", "12"]]
    assert "transfer.epoks: no such setting" in cli(*modes, "transfer.epoks=11")[2]


def test_a_dry_run_meets_what_only_the_data_shows(cli):
    assert (
        "wider than 1" in cli(*TINY, "pretrain=graphmae", "features=log-degree", "dry_run=true")[2]
    )
