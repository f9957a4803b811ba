"""Where and how a job computes."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext

import torch

from graphbench.config.settings import Settings
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph, kernels
from graphbench.training.parallel import cores, usable_cores

# In nodes and edges of one graph. On a large one, threads pay where there are too few seeds for the
# cores. On a huge one, each worker's copies would also take too much memory.
LARGE_GRAPH, HUGE_GRAPH = 500_000, 5_000_000


def is_large(graphs: Iterable[Graph], limit: int | None = None) -> bool:
    sizes = ((each.num_nodes + each.num_edges) / each.num_members for each in graphs)
    return max(sizes, default=0) > (limit or LARGE_GRAPH)


def device_of(settings: Settings) -> torch.device:
    if settings.device == "cpu" or settings.backend == "dgl":  # DGL has CPU kernels only
        return torch.device("cpu")
    if settings.device == "cuda" and not torch.cuda.is_available():
        raise GraphbenchError("device=cuda: torch sees no GPU here. Use device=cpu.")
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@contextmanager
def machine_for(settings: Settings, graphs: Iterable[Graph], seeds: int = 1) -> Iterator[None]:
    workers = settings.workers or usable_cores()
    large = is_large(graphs, HUGE_GRAPH if usable_cores() <= min(seeds, workers) else None)
    threads = settings.threads or (usable_cores() if large else 1)
    on_gpu = torch.cuda.is_available() and device_of(settings).type == "cuda"
    with (
        cores(1 if on_gpu else workers, threads),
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
