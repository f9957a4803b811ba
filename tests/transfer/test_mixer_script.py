import json
import subprocess
import sys
from pathlib import Path

from graphbench.transfer.blend.mixer import FILE
from tests.helpers import ROOT


def test_the_script_makes_a_mixer_of_the_shipped_kind():
    out = Path("mixer.json").resolve()
    job = "-m", "mixer", "--graphs", "1", "--steps", "10", "--out", out
    subprocess.run([sys.executable, *job], cwd=ROOT / "scripts", check=True)
    made, shipped = (json.loads(each.read_text("utf-8")) for each in (out, FILE))
    assert set(made["names"]) <= set(shipped["names"])
    assert made["state"].keys() == shipped["state"].keys()
    assert any(map(any, made["state"]["by_name"]))  # which starts at zero
