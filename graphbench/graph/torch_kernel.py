"""The seam's primitives in plain torch. `embedding_bag` is its fastest sparse product."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.utils.weak import WeakTensorKeyDictionary

from graphbench.graph.adjacency import Adjacency


def _bag(adjacency: Adjacency, x: Tensor, weights: Tensor | None, mode: str = "sum") -> Tensor:
    return F.embedding_bag(
        adjacency.senders,
        x.contiguous(),
        adjacency.offsets,
        mode=mode,
        per_sample_weights=None if weights is None else weights.contiguous(),
        include_last_offset=True,
    )


_fixed_weights = WeakTensorKeyDictionary()


def _transposed(adjacency: Adjacency, weights: Tensor) -> Tensor:
    """Weights that are not learned, such as GCN's, come back at every step."""
    if weights.requires_grad:
        return weights.index_select(0, adjacency.by_sender)
    if weights not in _fixed_weights:
        _fixed_weights[weights] = weights.index_select(0, adjacency.by_sender)
    return _fixed_weights[weights]


class _Sum(torch.autograd.Function):
    """Its backward pass is a sum over the transpose; the stock one sorts the edges every time."""

    @staticmethod
    def forward(ctx: Any, adjacency: Adjacency, x: Tensor, weights: Tensor | None) -> Tensor:
        ctx.adjacency = adjacency
        ctx.save_for_backward(x if ctx.needs_input_grad[2] else None, weights)
        return _bag(adjacency, x.detach(), None if weights is None else weights.detach())

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[None, Tensor | None, Tensor | None]:
        adjacency, (x, weights) = ctx.adjacency, ctx.saved_tensors
        grad_x = grad_weights = None
        if ctx.needs_input_grad[1]:
            transposed = None if weights is None else _transposed(adjacency, weights)
            grad_x = _bag(adjacency.transpose, grad, transposed)
        if ctx.needs_input_grad[2]:
            # embedding_bag's own gradient: one dot product an edge, with no [edges, d] tensor.
            grad_weights = torch.ops.aten._embedding_bag_per_sample_weights_backward(
                grad.contiguous(),
                x.contiguous(),
                adjacency.senders,
                adjacency.offsets,
                adjacency.receivers,
                0,
            )
        return None, grad_x, grad_weights


def aggregate_sum(adjacency: Adjacency, x: Tensor, weights: Tensor | None) -> Tensor:
    if x.dim() == 2:
        return _Sum.apply(adjacency, x, weights)
    if weights is None:
        return _Sum.apply(adjacency, x.flatten(1), None).unflatten(1, x.shape[1:])
    heads = zip(x.transpose(0, 1).contiguous(), weights.T.contiguous(), strict=True)
    return torch.stack([_Sum.apply(adjacency, *head) for head in heads], dim=1)


def aggregate_max(adjacency: Adjacency, x: Tensor) -> Tensor:
    if x.is_cpu or not x.requires_grad:
        return _bag(adjacency, x, None, mode="max")
    # On CUDA the stock backward pass has no repeatable form, and that of a gather does.
    offsets, mode = adjacency.offsets[:-1], 2  # the maximum
    *_, winners = torch.embedding_bag(
        x.detach().contiguous(), adjacency.senders, offsets, False, mode
    )
    return x.gather(0, winners.clamp(min=0)) * (adjacency.counts > 0)[:, None]


def edge_softmax(adjacency: Adjacency, scores: Tensor) -> Tensor:
    receivers, offsets = adjacency.receivers, adjacency.offsets
    largest = torch.segment_reduce(scores.detach(), "max", offsets=offsets, unsafe=True)
    powers = (scores - largest.index_select(0, receivers)).exp()
    totals = torch.zeros_like(largest).index_add(0, receivers, powers)
    return powers / totals.index_select(0, receivers)
