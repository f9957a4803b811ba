"""Where and how a job computes."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext

import torch

from graphbench.config.settings import Settings
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph, kernels
from graphbench.training.parallel import cores, usable_cores

# From this many nodes and edges in one graph, threads pay and a copy for each worker does not.
LARGE_GRAPH = 500_000


def device_of(settings: Settings) -> torch.device:
    if settings.device == "cpu" or settings.backend == "dgl":  # DGL has CPU kernels only
        return torch.device("cpu")
    if settings.device == "cuda" and not torch.cuda.is_available():
        raise GraphbenchError("device=cuda: torch sees no GPU here. Use device=cpu.")
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@contextmanager
def machine_for(settings: Settings, graphs: Iterable[Graph]) -> Iterator[None]:
    large = any((g.num_nodes + g.num_edges) / g.num_members > LARGE_GRAPH for g in graphs)
    threads = settings.threads or (usable_cores() if large else 1)
    on_gpu = torch.cuda.is_available() and device_of(settings).type == "cuda"
    with (
        cores(1 if on_gpu else settings.workers or usable_cores(), threads),
        kernels.use(settings.backend),
        _repeatable_cuda() if on_gpu else nullcontext(),
    ):
        yield


@contextmanager
def _repeatable_cuda() -> Iterator[None]:
    """By default CUDA sums in whatever order its threads finish. A plug-in that uses an operation
    with no ordered form gets torch's warning.
    """
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # as torch's notes require
    before = torch.get_deterministic_debug_mode()
    torch.set_deterministic_debug_mode(before or "warn")
    try:
        yield
    finally:
        torch.set_deterministic_debug_mode(before)
