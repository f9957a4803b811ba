"""Timing work in a process of its own, so that its peak memory is its own too. Linux only."""

import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median
from typing import Any

_pending: list[Callable[[], Any]] = []


@dataclass(frozen=True)
class Measured:
    seconds: float
    megabytes: float
    result: Any = None


def _call() -> tuple[Any, float]:
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    result = _pending[-1]()
    return result, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024


def forked(work: Callable[[], tuple[float, Any]]) -> Measured:
    """`work` returns its own seconds and result. The memory is what it added to the process's."""
    _pending[:] = [work]
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        (seconds, result), megabytes = pool.submit(_call).result()
    return Measured(seconds, megabytes, result)


def timed(
    work: Callable[[], Any], clock: Callable[[], float] = time.perf_counter
) -> tuple[float, Any]:
    started = clock()
    result = work()
    return clock() - started, result


def cpu_timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """For work on one thread, whose processor time depends less on the machine's other load."""
    return timed(work, time.process_time)


def command(folder: Path, *arguments: str) -> Measured:
    """The whole `graphbench` process. The result is its error message, if it fails."""
    started = time.perf_counter()
    line = [sys.executable, "-m", "graphbench", *arguments]
    with subprocess.Popen(
        line, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as child:
        errors = child.stderr.read() if child.stderr else ""
        _, status, usage = os.wait4(child.pid, 0)
    failure = (errors.strip() or f"killed ({status})") if status else None
    return Measured(time.perf_counter() - started, usage.ru_maxrss / 1024, failure)


def interleaved(rivals: dict[str, Callable[[], Measured]], rounds: int) -> dict[str, Measured]:
    """The median time and memory of each rival, and its mean score."""
    runs = [{name: run() for name, run in rivals.items()} for _ in range(rounds)]
    return {
        name: Measured(
            median(each[name].seconds for each in runs),
            median(each[name].megabytes for each in runs),
            None if runs[0][name].result is None else fmean(each[name].result for each in runs),
        )
        for name in rivals
    }
