"""Jobs that a scheduler runs elsewhere, and may stop at any time."""

import importlib.util
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import torch

from graphbench.experiment.machine import machine_for
from tests.helpers import TINY, results, settings

PLUGIN = """
import os, pathlib, time
from graphbench.objectives.dgi import DGI

class Waiting(DGI):
    def fit(self, graph, x):
        if not pathlib.Path("go").exists():
            pathlib.Path(f"waiting-{os.getpid()}").touch()
            for _ in range(2000):  # in short steps, as training would come back to Python
                time.sleep(0.05)
"""


@pytest.mark.parametrize("workers", [1, 2])
def test_a_preempted_job_is_queued_again_and_ends_as_an_undisturbed_one(cli, workers):
    pytest.importorskip("submitit")
    Path("mine/pretrain").mkdir(parents=True)
    Path("mine/waiting.py").write_text(PLUGIN)
    Path("mine/pretrain/waiting.yaml").write_text("_target_: waiting.Waiting\n")
    launcher = ("hydra/launcher=submitit_local", "--config-dir", "mine", "-m", "out=sweep")
    job = (*TINY, "pretrain=waiting", f"workers={workers}")
    with subprocess.Popen([sys.executable, "-m", "graphbench", *job, *launcher]) as submitter:
        while submitter.poll() is None and len(list(Path().glob("waiting-*"))) < workers:
            time.sleep(0.05)
        Path("go").touch()
        family = psutil.Process(submitter.pid).children(recursive=True)
        (controller,) = (each for each in family if "submitit.local._local" in each.cmdline())
        # As SLURM does: every process of the job is told to end, and then to queue itself again.
        for sent in (signal.SIGTERM, signal.SIGUSR2):
            for each in controller.children(recursive=True):
                with suppress(psutil.NoSuchProcess):  # a worker ends with its parent
                    each.send_signal(sent)
        assert submitter.wait(90) == 0
    cli(*TINY, "pretrain=dgi", "store=null", "out=calm")
    assert results("sweep").value.tolist() == results("calm").value.tolist()


@pytest.mark.skipif(torch.cuda.is_available(), reason="this machine has a GPU")
def test_a_login_node_needs_no_gpu(cli):
    pytest.importorskip("submitit")
    sweep = ("-m", *TINY, "device=cuda", "encoder=gin,gcn")
    assert "done: 0; left: 2" in cli(*sweep, "hydra/launcher=slurm", "dry_run=true")[1]
    assert "sees no GPU" in cli(*sweep)[2]
    assert not Path("outputs").exists()
    failure = cli(*sweep[:-1], "hydra/launcher=submitit_local")[2]
    assert "1 of 1 jobs failed" in failure  # so it was the job that looked for one


def test_a_login_node_and_its_jobs_agree_on_the_stores_keys(cli, monkeypatch):
    cli("-m", *TINY)
    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    monkeypatch.setattr("graphbench.experiment.machine.LARGE_GRAPH", 1)
    monkeypatch.setattr("graphbench.experiment.machine.usable_cores", lambda: 3)
    assert "done: 1; left: 0" in cli("-m", *TINY, "dry_run=true")[1]
    assert "done: 0; left: 1" in cli("-m", *TINY, "dry_run=true", "device=cuda")[1]


def test_cuda_sums_in_a_fixed_order_for_the_length_of_a_job(monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    monkeypatch.delenv("CUBLAS_WORKSPACE_CONFIG", raising=False)
    with machine_for(settings("device=cuda"), []):
        assert torch.are_deterministic_algorithms_enabled()
        assert os.environ["CUBLAS_WORKSPACE_CONFIG"] == ":4096:8"
    assert not torch.are_deterministic_algorithms_enabled()


@pytest.mark.skipif(importlib.util.find_spec("ray") is not None, reason="Ray is installed")
@pytest.mark.parametrize("launcher", ["ray", "ray_cluster"])
def test_a_missing_extra_is_named(cli, launcher):
    assert 'pip install ".[ray]"' in cli("-m", f"hydra/launcher={launcher}")[2]
