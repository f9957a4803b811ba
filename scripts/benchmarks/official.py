"""The official EGI code's work, as a whole process, against its recorded times."""

import tempfile
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.measure import Measured, command, interleaved
from graphbench.report.table import Table

# Ten runs of 100 epochs on the graph that is then scored, with torch 1.5.1 and DGL 0.4.3, on the
# same kind of machine. That code does not install beside a current torch.
RECORDED = {"europe": (96, 56.6), "usa": (321, 62.7), "brazil": (32, 74.4)}


def once(name: str, *extra: str) -> Measured:
    with tempfile.TemporaryDirectory() as folder:
        job = (
            "data=airport",
            f"data.source={name}",
            f"data.target={name}",
            "controls=false",
            "out=run",
        )
        found = command(Path(folder), *job, *extra)
        return Measured(
            found.seconds,
            found.megabytes,
            pd.read_csv(Path(folder, "run/results.csv")).value.mean(),
        )


def run(arguments: Namespace) -> Iterator[Table]:
    rows = []
    for name, (seconds, accuracy) in RECORDED.items():
        idle = partial(once, name, "seeds=1", "pretrain.epochs=0", "probe.steps=1")
        whole, start = interleaved(
            {"whole": partial(once, name), "start": idle}, arguments.rounds
        ).values()
        times = (
            f"{each:.1f} s"
            for each in (whole.seconds, start.seconds, whole.seconds - start.seconds)
        )
        rows.append(
            [
                name,
                f"{seconds / whole.seconds:.1f}x",
                f"{seconds} s",
                *times,
                f"{100 * whole.result:.1f}",
                str(accuracy),
            ]
        )
    header = [
        "graph",
        "ratio",
        "official",
        "graphbench",
        "start-up",
        "work",
        "accuracy",
        "official accuracy",
    ]
    yield Table(
        "Ten seeds of EGI from an empty store",
        header,
        rows,
        notes=["Start-up includes reading, tables and the plot."],
    )
