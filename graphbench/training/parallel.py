"""Spreading seeds and folds over cores.

Small graphs gain nothing from threads, and float sums depend on how many there are. So each piece
of work gets one thread in a forked worker, and its result is the same on any number of cores.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

import torch
from threadpoolctl import threadpool_limits

from graphbench.errors import GraphbenchError
from graphbench.files import discard_unfinished
from graphbench.training.progress import progress

T = TypeVar("T")
R = TypeVar("R")

_workers = ContextVar("workers", default=1)
_share = ContextVar("share", default=0)
_work: ContextVar[Callable[[int], Any]] = ContextVar("work")


def usable_cores() -> int:
    present = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return _share.get() or present


@contextmanager
def share_of_cores(count: int) -> Iterator[None]:
    """For a job that a launcher runs beside others."""
    token = _share.set(count)
    try:
        yield
    finally:
        _share.reset(token)


@contextmanager
def cores(workers: int, threads: int) -> Iterator[None]:
    # Forking is unsafe off Linux, beside CUDA, and with OpenMP threads in the child.
    can_fork = sys.platform == "linux" and threads == 1 and not torch.cuda.is_available()
    can_fork &= not multiprocessing.current_process().daemon
    token, before = _workers.set(workers if can_fork else 1), torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        with threadpool_limits(threads):
            yield
    finally:
        torch.set_num_threads(before)
        _workers.reset(token)


def parallel_map(function: Callable[[T], R], items: Sequence[T], label: str) -> list[R]:
    """`function` of each item, in order. Results cross processes, so they should be plain data."""
    workers = min(_workers.get(), len(items))
    if workers <= 1:
        shown = progress(items, label) if len(items) > 1 else items
        return [function(item) for item in shown]

    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(workers, context, _start, (lambda i: function(items[i]),)) as pool:
        try:
            futures = [pool.submit(_run, index) for index in range(len(items))]
            return [future.result() for future in progress(futures, label)]
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            if isinstance(error, BrokenProcessPool):
                raise GraphbenchError(
                    "a worker process was killed, most likely for memory. Try workers=1."
                ) from error
            raise


def _start(work: Callable[[int], Any]) -> None:
    _work.set(work)
    _workers.set(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    signal.signal(signal.SIGTERM, _stop)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    _stop()


def _stop(*signal_arguments: object) -> None:
    discard_unfinished()
    os._exit(1)


def _run(index: int) -> Any:
    return _work.get()(index)
