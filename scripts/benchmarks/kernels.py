"""The seam's primitives on both kernels, forward and backward: what backend=auto is based on."""

from argparse import Namespace
from collections.abc import Iterator
from functools import partial

import torch

from benchmarks.graphs import power_law_edges
from benchmarks.measure import Measured, interleaved, timed
from graphbench.graph import Graph, kernels
from graphbench.report.table import Table
from graphbench.training.parallel import cores


def measure(
    backend: kernels.Backend, primitive, inputs: list[torch.Tensor], repeats: int
) -> Measured:
    def once() -> None:
        result = primitive(*inputs)
        torch.autograd.grad(result, inputs, result.detach())

    with kernels.use(backend):
        once()
        return Measured(timed(lambda: [once() for _ in range(repeats)])[0] / repeats, 0)


def run(arguments: Namespace) -> Iterator[Table]:
    if not kernels.dgl_installed():
        return
    rows = []
    for nodes, repeats in ((2_000, 20), (100_000, 1)):
        adjacency = Graph.from_edges(*power_law_edges(nodes, 10 * nodes), nodes).adjacency
        edges = len(adjacency.senders)
        cases = {
            "sum": (kernels.aggregate_sum, [(nodes, 64)]),
            "weighted sum, 4 heads": (kernels.aggregate_sum, [(nodes, 4, 16), (edges, 4)]),
            "max": (kernels.aggregate_max, [(nodes, 64)]),
            "softmax, 4 heads": (kernels.edge_softmax, [(edges, 4)]),
        }
        for name, (primitive, shapes) in cases.items():
            inputs = [torch.randn(shape, requires_grad=True) for shape in shapes]
            rivals = {
                b: partial(measure, b, partial(primitive, adjacency), inputs, repeats)
                for b in ("torch", "dgl")
            }
            with cores(workers=1, threads=1):
                plain, dgl = (
                    each.seconds for each in interleaved(rivals, arguments.rounds).values()
                )
            rows.append(
                [
                    name,
                    f"{nodes:,}",
                    f"{1000 * plain:.1f}",
                    f"{1000 * dgl:.1f}",
                    f"{dgl / plain:.1f}",
                ]
            )
    yield Table(
        "Kernels, in milliseconds", ["primitive", "nodes", "torch", "DGL", "DGL / torch"], rows
    )
