import math
import os

import pytest
import torch
from hypothesis import settings

from graphbench.graph import kernels

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")
torch.set_num_threads(1)
os.environ.setdefault("DGLBACKEND", "pytorch")
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test has its own folder and the same random numbers, and says the same however slow."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("graphbench.training.progress.FIRST_LINE_SECONDS", math.inf)
    torch.manual_seed(0)


@pytest.fixture(params=["torch", "dgl"])
def kernel(request):
    if request.param == "dgl" and not kernels.dgl_installed():
        pytest.skip("DGL is not installed")
    with kernels.use(request.param):
        yield request.param


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process. Returns (status, stdout, stderr)."""
    from graphbench.cli.main import dispatch
    from graphbench.errors import GraphbenchError

    def call(*arguments):
        try:
            status, message = dispatch([str(each) for each in arguments]), ""
        except GraphbenchError as error:
            status, message = 1, f"error: {error}"
        captured = capsys.readouterr()
        return status, captured.out, captured.err + message

    return call
