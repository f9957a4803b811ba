"""What the released main wrote, on generated graphs, must open in every later one."""

import shutil

import numpy as np
import pandas as pd
import pytest

import graphbench
from tests.helpers import ROOT, results

RELEASED = ROOT / "tests/fixtures/8ae7290"
VECTORS = np.load(RELEASED / "vectors.npz")


@pytest.mark.parametrize("name", VECTORS.files)
def test_a_checkpoint_gives_the_same_vectors(name, kernel):
    target = graphbench.load(RELEASED / "edges.csv", attributes=RELEASED / "attributes.csv")
    frame = graphbench.embed(
        target,
        "transfer.batch_norm=target",
        checkpoint=RELEASED / f"checkpoints/{name}.pt",
        backend=kernel,
    )
    np.testing.assert_allclose(frame.iloc[:, 1:], VECTORS[name], rtol=1e-3, atol=2e-4)


def test_a_run_folder_opens_whole(cli):
    shutil.copytree(RELEASED / "run", "old")
    status, printed, _ = cli("report", "runs=old", "out=report")
    assert status == 0
    assert "missing" not in printed
    pd.testing.assert_frame_equal(results("report"), results("old"))
    assert "holds a different run" in cli("out=old")[2]
