"""Loading libraries is most of a short command's time, so each loads only what it uses."""

from tests.helpers import ROOT, TINY, needs_data, process

UNUSED = {"bs4", "dgl", "sklearn", "requests", "pooch", "graphbench.data.files.dataset"}


def loaded(*arguments):
    done = process(*arguments, PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0, done.stderr[-2000:]
    modules = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "hydra" in modules
    return modules


@needs_data("airport")
def test_a_plain_run():
    job = ("data=airport", "data.source=brazil", "data.target=brazil", *TINY[2:], "workers=1")
    assert not loaded(*job) & {*UNUSED, "networkx", "scipy.linalg", "graphbench.transfer.carrying"}


def test_inspect_loads_no_model():
    assert not loaded("inspect", *TINY[:2]) & {*UNUSED, "graphbench.encoders", "graphbench.tasks"}


def test_a_report_loads_no_torch():
    assert not loaded("report", f"runs={ROOT / 'tests/fixtures'}") & {*UNUSED, "torch", "networkx"}


def test_a_finished_sweep_draws_nothing_again(cli):
    sweep = ("-m", *TINY, "pretrain=dgi,gvae", "out=sweep")
    cli(*sweep)
    assert not loaded(*sweep) & {*UNUSED, "matplotlib"}
