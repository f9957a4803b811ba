import io
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from graphbench.errors import GraphbenchError
from graphbench.experiment.checkpoint import Checkpoint
from tests.helpers import TINY, results


@pytest.fixture
def saved(cli):
    assert cli(*TINY, "seeds=1", "out=first")[0] == 0
    return Path("first/checkpoints/seed0.pt")


def test_a_checkpoint_gives_the_scores_of_the_run_that_saved_it(cli, saved):
    same_data = [each for each in TINY if not each.startswith("pretrain")]
    assert cli(*same_data, "seeds=1", f"checkpoint={saved}", "out=second", "store=null")[0] == 0
    assert results("second").equals(results("first"))
    assert "fixed by the checkpoint" in cli(f"checkpoint={saved}", "encoder=gcn")[2]


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


def torch_bytes(content):
    buffer = io.BytesIO()
    torch.save(content, buffer)
    return buffer.getvalue()


def test_damaged_and_foreign_files_are_refused_and_run_nothing(saved):
    whole = saved.read_bytes()
    weight = Checkpoint.load(saved).encoder_state["blocks.0.layer.first.weight"].numpy().tobytes()
    flipped = whole.replace(weight, weight[::-1])
    for data in (
        whole[:-200],
        flipped,
        b"",
        b"a,b\n",
        torch_bytes({"w": torch.ones(2)}),
        torch_bytes(Trap()),
    ):
        saved.write_bytes(data)
        with pytest.raises(GraphbenchError, match="not a whole graphbench checkpoint"):
            Checkpoint.load(saved)
    assert not Path("sprung").exists()


def test_a_class_that_the_file_chose_is_not_imported(saved, monkeypatch):
    Path("chosen.py").write_text("open('sprung', 'w')")
    monkeypatch.syspath_prepend(".")
    good = Checkpoint.load(saved)
    encoder = good.model_settings.encoder | {"_target_": "chosen.Encoder"}
    replace(good, model_settings=replace(good.model_settings, encoder=encoder)).save(saved)
    with pytest.raises(GraphbenchError, match="--config-dir"):
        Checkpoint.load(saved)
    assert not Path("sprung").exists()


def test_a_later_format_asks_for_an_upgrade(saved):
    saved.write_bytes(torch_bytes(torch.load(saved, weights_only=True) | {"version": 99}))
    with pytest.raises(GraphbenchError, match="version 99"):
        Checkpoint.load(saved)
