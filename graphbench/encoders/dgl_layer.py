"""Any convolution of `dgl.nn` that is built from two widths and called as layer(graph, x)."""

import importlib
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from graphbench.encoders.stack import Stack
from graphbench.errors import GraphbenchError, suggest
from graphbench.graph import Graph
from graphbench.graph.kernels import dgl_installed
from graphbench.graph.propagation import with_loops


class DGLLayer(nn.Module):
    def __init__(
        self, in_width: int, width: int, *, name: str, arguments: dict[str, Any], loops: bool
    ) -> None:
        super().__init__()
        layers = _dgl().nn.conv.__all__
        if name not in layers:
            raise GraphbenchError(
                f"encoder.layer={name}: dgl.nn has no such layer. {suggest(name, layers)}"
            )
        self.loops = loops
        try:
            self.layer = getattr(_dgl().nn.conv, name)(in_width, width, **arguments)
            with torch.random.fork_rng([]), torch.no_grad():
                trial = self(Graph.from_edges([0, 1], [1, 2], 3), torch.ones(3, in_width))
            if trial.shape != (3, width):
                raise ValueError(f"its output is {trial.shape[-1]} wide, not {width}")
        except Exception as error:  # DGL's layers fail in many ways on arguments that do not fit
            raise GraphbenchError(
                f"encoder.layer={name} must work as {name}(in, out, **arguments)(graph, x), "
                f"but: {error}. Give an argument as +encoder.arguments.NAME=VALUE."
            ) from error

    def forward(self, graph: Graph, x: Tensor) -> Tensor:
        if not x.is_cpu:
            raise GraphbenchError("encoder=dgl runs on the CPU only. Use device=cpu.")

        def convert() -> Any:
            adjacency = with_loops(graph) if self.loops else graph.adjacency
            return _dgl().graph((adjacency.senders, adjacency.receivers), num_nodes=graph.num_nodes)

        h = self.layer(graph.cached(("dgl", self.loops), convert), x)
        return h if h.dim() == 2 else h.mean(1)  # over attention heads


def _dgl() -> Any:
    if not dgl_installed():
        raise GraphbenchError(
            "encoder=dgl needs DGL, which installs on Python 3.11 only. "
            "gcn, gat, sage, gin and cheb work without it."
        )
    from graphbench.graph.dgl_kernel import dgl

    importlib.import_module("dgl.nn")
    return dgl


class DGLEncoder(Stack):
    def __init__(
        self, in_width: int, *, layer: str, arguments: dict[str, Any], loops: bool, **stack: Any
    ) -> None:
        # How far such a layer looks, and how it uses degrees, is unknown: it gets whole graphs.
        super().__init__(
            in_width, partial(DGLLayer, name=layer, arguments=arguments, loops=loops), None, **stack
        )
