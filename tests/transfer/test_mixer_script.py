import json
import subprocess
import sys
from pathlib import Path

from graphbench.transfer.blend.mixer import FILE
from tests.helpers import ROOT


def test_the_script_makes_a_mixer_of_the_shipped_kind_and_the_same_each_time():
    def trained(name):
        out = Path(name).resolve()
        job = "-m", "mixer", "--graphs", "2", "--steps", "10", "--out", out
        subprocess.run([sys.executable, *job], cwd=ROOT / "scripts", check=True)
        return json.loads(out.read_text("utf-8"))

    first, shipped = trained("first.json"), json.loads(FILE.read_text("utf-8"))
    assert first == trained("second.json")
    assert first.keys() == shipped.keys()
    assert set(first["names"]) <= set(shipped["names"])
