"""The seam: three primitives over an Adjacency, each run by DGL or by plain torch.

Everything that passes messages is written once, above these functions.
"""

import importlib
import importlib.util
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import ModuleType
from typing import Literal

from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.graph import torch_kernel
from graphbench.graph.adjacency import Adjacency

Backend = Literal["auto", "dgl", "torch"]

_backend: ContextVar[Backend] = ContextVar("backend", default="auto")


@cache
def dgl_installed() -> bool:
    return importlib.util.find_spec("dgl") is not None


def resolve(backend: Backend) -> Backend:
    """The kernels that a choice means on this machine."""
    if backend == "dgl" and not dgl_installed():
        raise GraphbenchError(
            "backend=dgl: DGL is not installed (it needs Python 3.11). Use backend=torch."
        )
    return backend if dgl_installed() else "torch"


@contextmanager
def use(backend: Backend) -> Iterator[None]:
    token = _backend.set(resolve(backend))
    try:
        yield
    finally:
        _backend.reset(token)


def backend_in_use() -> Backend:
    return resolve(_backend.get())


def _kernel(values: Tensor, torch_is_faster: bool = False) -> ModuleType:
    backend = backend_in_use()
    # DGL's build on PyPI has no GPU kernels.
    if backend == "torch" or not values.is_cpu or (backend == "auto" and torch_is_faster):
        return torch_kernel
    return importlib.import_module("graphbench.graph.dgl_kernel")


def aggregate_sum(adjacency: Adjacency, x: Tensor, weights: Tensor | None = None) -> Tensor:
    """For each receiver, the sum of its senders' rows.

    `x` is [senders, d] with weights [edges], or [senders, heads, d] with weights [edges, heads].
    Gradients reach both.
    """
    return _kernel(x, torch_is_faster=True).aggregate_sum(adjacency, x, weights)


def aggregate_max(adjacency: Adjacency, x: Tensor) -> Tensor:
    """For each receiver, the largest of its senders' values in each column; 0 if it has none."""
    # The structural profile takes two columns, once, which is quicker than importing DGL.
    narrow = x.shape[1] <= 2 and not x.requires_grad
    return _kernel(x, torch_is_faster=narrow).aggregate_max(adjacency, x)


def edge_softmax(adjacency: Adjacency, scores: Tensor) -> Tensor:
    """Attention: scores [edges, heads] made to sum to 1 over each receiver's edges."""
    return _kernel(scores).edge_softmax(adjacency, scores)
