"""The operators that layers are made of, written once above the kernel seam."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

import torch
from torch import Tensor

from graphbench.graph.adjacency import Adjacency
from graphbench.graph.graph import Graph
from graphbench.graph.kernels import aggregate_max, aggregate_sum, backend_in_use
from graphbench.graph.rows import is_constant
from graphbench.graph.views import View

Reduction = Literal["sum", "mean", "max"]


def reduce_over(adjacency: Adjacency, x: Tensor, reduction: Reduction) -> Tensor:
    if reduction == "max":
        return aggregate_max(adjacency, x)
    total = aggregate_sum(adjacency, x)
    return total if reduction == "sum" else total * adjacency.inverse_counts.to(x.dtype)


def _once(graph: Graph, name: str, x: Tensor, compute: Callable[[], Tensor]) -> Tensor:
    if not (is_constant(x) and torch.is_grad_enabled()):
        return compute()
    # The cache also holds x, so that no other tensor can get its id.
    return graph.cached((name, id(x), backend_in_use()), lambda: (x, compute()))[1]


def neighbours(graph: Graph, x: Tensor, reduction: Reduction = "sum") -> Tensor:
    """Each node's neighbours' rows, reduced. An isolated node gets zeros."""

    def compute() -> Tensor:
        adjacency, weights = graph.adjacency, edge_weights(graph)
        if weights is None:
            return reduce_over(adjacency, x, reduction)
        if reduction == "max":
            return messages(graph, x.index_select(0, adjacency.senders), reduction)
        total = aggregate_sum(adjacency, x, weights.to(x.dtype))
        return total if reduction == "sum" else total * adjacency.inverse_counts.to(x.dtype)

    return _scaled_up(graph, _once(graph, reduction, x, compute), reduction)


def messages(graph: Graph, rows: Tensor, reduction: Reduction) -> Tensor:
    """`neighbours`, from a row for each entry of the adjacency."""
    if (weights := edge_weights(graph)) is not None:
        rows = rows * weights[:, None]
    return _scaled_up(graph, reduce_over(by_entry(graph), rows, reduction), reduction)


def by_entry(graph: Graph) -> Adjacency:
    """From each entry of the adjacency to its receiver."""
    offsets, size = graph.adjacency.offsets, len(graph.adjacency.senders)
    return graph.cached(
        "by entry", lambda: Adjacency(offsets, torch.arange(size, device=graph.device), size)
    )


def edge_weights(graph: Graph) -> Tensor | None:
    return graph.weights if isinstance(graph, View) else None


def edge_attributes(graph: Graph) -> Tensor:
    assert isinstance(graph, View) and graph.edge_attributes is not None
    return graph.edge_attributes


def _scaled_up(graph: Graph, reduced: Tensor, reduction: Reduction) -> Tensor:
    weights = graph.sampling_weights
    return reduced if weights is None or reduction != "sum" else reduced * weights[:, None]


def loop_weights(graph: Graph) -> Tensor | None:
    """In a sampled graph, how many true edges each one of `with_loops` stands for."""
    if (weights := graph.sampling_weights) is None:
        return None
    looped = with_loops(graph)
    is_loop = looped.senders == looped.receivers
    return graph.cached("loop weights", lambda: torch.where(is_loop, 1, weights[looped.receivers]))


def mean_state(graph: Graph, x: Tensor) -> Tensor:
    """The mean row of each member graph."""
    if graph.num_members > 1:
        return pool(graph, x, "mean")
    rows = graph.representative(x)
    return rows.sum(0, keepdim=True) / len(rows)  # mean's backward pass would copy every row


def membership(graph: Graph) -> Adjacency:
    """From each node to its member graph."""
    return graph.cached(
        "membership", lambda: Adjacency(graph.member_offsets, graph.all_nodes, graph.num_nodes)
    )


def pool(graph: Graph, x: Tensor, reduction: Reduction) -> Tensor:
    """One row a member graph."""
    return reduce_over(membership(graph), x, reduction)


def with_loops(graph: Graph) -> Adjacency:
    """The adjacency with a loop at every node, unless this is one direction of a graph."""
    if not _has_loops(graph):
        return graph.adjacency

    def build() -> Adjacency:
        old, nodes = graph.adjacency, graph.all_nodes
        # A loop goes where it keeps the neighbours in rising order, as `symmetric` promises.
        smaller = torch.bincount(old.receivers[old.senders < old.receivers], minlength=len(nodes))
        entry = torch.arange(len(old.senders), device=graph.device)
        place = entry + old.receivers + (entry >= (old.offsets[:-1] + smaller)[old.receivers])
        senders = torch.repeat_interleave(old.counts + 1).index_put_((place,), old.senders)
        offsets = old.offsets + torch.arange(len(nodes) + 1, device=graph.device)
        return Adjacency(offsets, senders, old.num_senders, old.symmetric)

    return graph.cached("with loops", build)


def _has_loops(graph: Graph) -> bool:
    return not isinstance(graph, View) or graph.loops


def beside_loops(graph: Graph, rows: Tensor, loops: Tensor) -> Tensor:
    """A row for each entry of `with_loops`, from the adjacency's rows and a row a node."""
    if not _has_loops(graph):
        return rows
    looped = with_loops(graph)
    edges = graph.cached("no loops", lambda: (looped.senders != looped.receivers).nonzero()[:, 0])
    return loops.index_select(0, looped.receivers).index_copy(0, edges, rows)


def _inverse_root(degree: Tensor, dtype: torch.dtype) -> Tensor:
    return torch.where(degree > 0, degree.to(dtype).rsqrt(), 0)


def smooth(graph: Graph, x: Tensor) -> Tensor:
    """GCN's operator: D^-1/2 (A + I) D^-1/2 x, where D counts the loops."""
    looped = with_loops(graph)

    def weights() -> Tensor:
        scale = _inverse_root(graph.degree + int(_has_loops(graph)), x.dtype)
        sampled = loop_weights(graph)
        both = scale[: graph.num_nodes].repeat_interleave(looped.counts)
        both.mul_(scale.take(looped.senders))
        if (given := edge_weights(graph)) is not None:
            both.mul_(beside_loops(graph, given, given.new_ones(graph.num_nodes)))
        return both if sampled is None else both * sampled

    return _once(
        graph,
        "smooth",
        x,
        lambda: aggregate_sum(looped, x, graph.cached(("smooth", x.dtype), weights)),
    )


def laplacian(graph: Graph, x: Tensor) -> Tensor:
    """(D - A) x"""
    return graph.degree[:, None] * x - neighbours(graph, x)


def shifted_laplacian(graph: Graph, x: Tensor) -> Tensor:
    """The normalised Laplacian less the identity, whose spectrum lies in [-1, 1]."""
    if isinstance(graph, View):  # PyTorch Geometric's choice for a directed graph
        scale = _inverse_root(graph.out_degree, x.dtype)[:, None]
    else:
        scale = graph.degree.clamp(min=1).to(x.dtype).rsqrt()[:, None]
    return neighbours(graph, x * scale) * -scale


def chebyshev(operator: Callable[[Tensor], Tensor], x: Tensor, order: int) -> Iterator[Tensor]:
    """T_0(operator) x, ..., T_order(operator) x."""
    before, current = None, x
    yield current
    for _ in range(order):
        step = operator(current)
        before, current = current, step if before is None else 2 * step - before
        yield current


def diffuse(graph: Graph, x: Tensor, restart: float, order: int) -> Tensor:
    """Personalised PageRank, a (I - (1 - a) S)^-1 x for GCN's operator S, without its matrix.

    The Chebyshev series needs only sparse products, and at a = 0.2 each term halves the error.
    """
    root = math.sqrt(1 - (1 - restart) ** 2)
    ratio = (1 - root) / (1 - restart)
    terms = chebyshev(partial(smooth, graph), x, order)
    total = next(terms)
    for k, term in enumerate(terms, start=1):
        total = total.add(term, alpha=2 * ratio**k)
    return total * (restart / root)
