"""Spreading seeds and folds over cores.

Small graphs gain nothing from threads, and float sums depend on how many there are. So each piece
of work gets one thread in a worker process, and its result is the same on any number of cores.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, TypeVar

import cloudpickle
import torch
from threadpoolctl import threadpool_limits

from graphbench.errors import GraphbenchError
from graphbench.files import discard_unfinished
from graphbench.graph import kernels
from graphbench.training.allocator import keep_freed_memory
from graphbench.training.progress import at, has_bars, progress

T = TypeVar("T")
R = TypeVar("R")

WAKE_SECONDS = 0.2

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
    alone = threads > 1 or multiprocessing.current_process().daemon  # which may have no children
    token, before = _workers.set(1 if alone else workers), torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        with threadpool_limits(threads):
            yield
    finally:
        torch.set_num_threads(before)
        _workers.reset(token)


def can_fork() -> bool:
    """A fork starts at once and shares the graphs, but it is unsafe off Linux and beside CUDA."""
    return sys.platform == "linux" and not torch.cuda.is_available()


def parallel_map(function: Callable[[T], R], items: Sequence[T], label: str) -> list[R]:
    """`function` of each item, in order. Results are copied from process to process."""
    workers = min(_workers.get(), len(items))
    if workers <= 1:
        shown = progress(items, label) if len(items) > 1 else items
        return [function(item) for item in shown]

    since = time.time()

    def work(index: int) -> R:
        with at(label, index, len(items), since):
            return function(items[index])

    # The workers stop when this pipe closes: on an error here, or because this process died.
    listening, alive = multiprocessing.Pipe(duplex=False)
    with listening, alive, _pool(workers, work, listening, alive) as pool:
        try:
            futures = [pool.submit(_run, index) for index in range(len(items))]
            return list(map(_awaited, progress(futures, label) if has_bars() else futures))
        except BaseException as error:
            alive.close()
            if isinstance(error, BrokenExecutor):
                raise GraphbenchError(
                    "a worker process was killed, most likely for memory. Try workers=1."
                ) from error
            raise


def _awaited(future: Future[bytes]) -> Any:
    # A signal may reach one of the pool's threads, and its handler runs only once this one wakes.
    while not wait([future], WAKE_SECONDS).done:
        pass
    return pickle.loads(future.result())


def _pool(workers: int, work: Callable[[int], Any], listening: Any, alive: Any) -> Executor:
    shared = work, kernels.backend_in_use(), listening
    if can_fork():
        context = multiprocessing.get_context("fork")
        return ProcessPoolExecutor(workers, context, _start, (*shared, alive))
    import loky  # which can send closures, and does not run the caller's script again

    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    return loky.ProcessPoolExecutor(workers, initializer=_start, initargs=shared, env=one_thread)


def _start(
    work: Callable[[int], Any], backend: kernels.Backend, listening: Any, inherited: Any = None
) -> None:
    if inherited is not None:
        inherited.close()
    _work.set(kernels.use(backend)(work))
    _workers.set(1)
    torch.set_num_threads(1)
    keep_freed_memory()
    # A terminal or a scheduler signals every process, and the parent alone decides what follows.
    for name in ("SIGINT", "SIGTERM", "SIGUSR1", "SIGUSR2"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    threading.Thread(target=_exit_when_closed, args=(listening,), daemon=True).start()


def _exit_when_closed(listening: Any) -> None:
    with suppress(EOFError, OSError):
        listening.recv()
    discard_unfinished()
    os._exit(1)


def _run(index: int) -> bytes:
    """As bytes, since the pool would share a tensor's memory, which ends with the worker."""
    return cloudpickle.dumps(_work.get()(index))
