"""Where and how a job computes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import torch

from graphbench.config.components import device_of
from graphbench.config.settings import Settings
from graphbench.graph import Graph, kernels
from graphbench.training.allocator import keep_freed_memory
from graphbench.training.parallel import cores, usable_cores

# From this many nodes and edges in one graph, threads pay and a copy for each worker does not.
LARGE_GRAPH = 500_000


@dataclass(frozen=True)
class Machine:
    """The choices that can change the last digits of a result, and so belong in a store's key."""

    device: torch.device
    backend: kernels.Backend
    threads: int

    @property
    def key(self) -> tuple[str, str, int]:
        return self.device.type, self.backend, self.threads


@contextmanager
def machine_for(settings: Settings, graphs: Iterable[Graph]) -> Iterator[Machine]:
    large = any((g.num_nodes + g.num_edges) / g.num_members > LARGE_GRAPH for g in graphs)
    threads = settings.threads or (usable_cores() if large else 1)
    keep_freed_memory()
    with cores(settings.workers or usable_cores(), threads), kernels.use(settings.backend):
        yield Machine(device_of(settings), kernels.resolve(settings.backend), threads)
