"""Where graphbench has its own code in place of torch's, what that buys."""

import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial

import torch

from benchmarks.measure import Measured, interleaved, timed
from graphbench.encoders.activation import PReLU
from graphbench.graph.rows import drop_values
from graphbench.report.table import Table
from graphbench.training.parallel import cores

REPEATS = 20
FIRST_STEP = """
import time, torch
from graphbench.training.adam import Adam
weight = torch.ones(8, requires_grad=True)
weight.sum().backward()
started = time.perf_counter()
{}
print(time.perf_counter() - started)
"""


def both_passes(layer: Callable[[torch.Tensor], torch.Tensor]) -> Measured:
    x = torch.randn(2708, 512, requires_grad=True)
    return Measured(
        timed(lambda: [layer(x).backward(x.detach()) for _ in range(REPEATS)])[0] / REPEATS, 0
    )


def first_step(line: str) -> Measured:
    return Measured(
        float(subprocess.check_output([sys.executable, "-c", FIRST_STEP.format(line)])), 0
    )


def run(arguments: Namespace) -> Iterator[Table]:
    dropouts = partial(drop_values, rate=0.5), torch.nn.Dropout(0.5)
    steps = "Adam([weight], 0).step(0.1)", "torch.optim.Adam([weight], 0.1, fused=True).step()"
    cases = {
        "PReLU, 2,708 x 512": (both_passes, (PReLU(), torch.nn.PReLU())),
        "dropout, 2,708 x 512": (both_passes, dropouts),
        "Adam's first step in a process": (first_step, steps),
    }
    rows = []
    for name, (measure, (one, other)) in cases.items():
        with cores(workers=1, threads=1):
            rivals = {"ours": partial(measure, one), "torch": partial(measure, other)}
            ours, theirs = (each.seconds for each in interleaved(rivals, arguments.rounds).values())
        rows.append([name, f"{1000 * ours:.1f}", f"{1000 * theirs:.1f}", f"{theirs / ours:.1f}"])
    yield Table("Own code, in milliseconds", ["work", "ours", "torch", "torch / ours"], rows)
