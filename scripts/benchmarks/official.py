"""graphbench and the official EGI code on the same work, each as a whole process."""

import os
import re
import subprocess
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.measure import Measured, command, interleaved, timed
from graphbench.report.table import Table

# The settings of its README. It is slower on two threads than on one.
OPTIONS = "--n-dgi-epochs=100 --n-hidden=32 --self-loop --gpu=-1 --n-layers=1 --dgi-lr=0.01"
MODEL = "--model-id=2 --model-type=2"
ENVIRONMENT = {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "DGLBACKEND": "pytorch"}


def ours(name: str, *extra: str) -> Measured:
    job = "data=airport", f"data.source={name}", f"data.target={name}", "controls=false", "out=run"
    with tempfile.TemporaryDirectory() as folder:
        found = command(Path(folder), *job, *extra)
        accuracy = pd.read_csv(Path(folder, "run/results.csv")).value.mean()
    return Measured(found.seconds, found.megabytes, accuracy)


def theirs(name: str, folder: Path, python: Path) -> Measured:
    files = (
        f"--file-path=data/{name}-airports.edgelist",
        f"--label-path=data/labels-{name}-airports.txt",
    )
    line = [python.absolute(), "run_airport.py", *files, *OPTIONS.split(), *MODEL.split()]
    how = {"cwd": folder, "env": os.environ | ENVIRONMENT, "capture_output": True, "text": True}
    seconds, done = timed(partial(subprocess.run, line, check=True, **how))
    return Measured(seconds, 0, float(re.findall(r"Test Accuracy ([\d.]+)", done.stdout)[-1]))


def run(arguments: Namespace) -> Iterator[Table]:
    def cell(found: Measured) -> str:
        return f"{found.seconds:.1f} s, {100 * found.result:.1f}"

    rows = []
    for name in (each for each in ("europe", "usa") if arguments.only in each):
        idle = partial(ours, name, "seeds=1", "pretrain.epochs=0", "probe.steps=1")
        rivals = {"whole": partial(ours, name), "start": idle}
        whole, start = interleaved(rivals, arguments.rounds).values()
        row = [name, cell(whole), f"{start.seconds:.1f} s", "-", "-"]
        if arguments.egi:
            official = theirs(name, *arguments.egi)
            row[3:] = cell(official), f"{official.seconds / whole.seconds:.1f}x"
        rows.append(row)
    header = ["graph", "graphbench", "of that, start-up", "official code", "ratio"]
    notes = ["Start-up includes reading, tables and the plot. The official code runs once."]
    yield Table(
        "Ten seeds of EGI from an empty store: time and accuracy", header, rows, notes=notes
    )
