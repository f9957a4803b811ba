"""GIN's rows for a batch of graphs, computed once for each colour.

The mathematics are those of `Stack.graphs`. A step on small graphs is mostly autograd's overhead,
so all the layers are one function here, with its backward pass written out.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from graphbench.encoders.colours import ColourBatch
from graphbench.encoders.norm import EPSILON, BatchNorm


class Stage(NamedTuple):
    """A linear map, a BatchNorm and a ReLU. The first stage of a layer also passes messages."""

    weight: Tensor | None  # None is the identity
    bias: Tensor | None
    norm: BatchNorm
    gain: Tensor
    shift: Tensor


class ByColour:
    """It reads the parameters of a GIN, and gives them their gradients.

    A batch's first operator is the layers' at an epsilon of 0. Its second, if it has one, gives
    each node its own row. `read_from` is the first round whose states are pooled.
    """

    def __init__(self, layers: list[list[Stage]], epsilons: list[Tensor], read_from: int) -> None:
        self.layers, self.epsilons, self.read_from = layers, epsilons, read_from
        # A BatchNorm cancels the bias ahead of it, which therefore has no gradient.
        self.parameters = [
            each
            for stages, epsilon in zip(layers, epsilons, strict=True)
            for each in (epsilon, *(p for s in stages for p in (s.weight, s.gain, s.shift)))
        ]

    def __call__(self, batch: ColourBatch) -> Tensor:
        if torch.is_grad_enabled():
            return _Differentiable.apply(self, batch, *self.parameters)
        return self.forward(batch, None)

    def forward(self, batch: ColourBatch, tape: list[Any] | None) -> Tensor:
        states = [batch.x]
        for index, stages in enumerate(self.layers):
            h, shares, own = states[-1], batch.shares[index + 1], None
            for stage in stages:
                z = h.clone() if stage.weight is None else torch.mm(h, stage.weight)
                if stage is stages[0]:  # after the product, since the earlier round has fewer rows
                    z, *owns = [each[index].forward @ z for each in batch.spreads]
                    for own in owns:
                        z.addcmul_(own, self.epsilons[index])
                inverse = _centre(z, shares, stage)
                scale = stage.gain * inverse
                before, h = h, torch.addcmul(stage.shift, z, scale).relu_()
                if tape is not None:
                    tape.append((before, own, z, inverse, scale, h))
            states.append(h)
        pairs = zip(batch.pools[self.read_from :], states[self.read_from :], strict=True)
        return torch.cat([pool.forward @ h for pool, h in pairs], dim=1)

    def backward(self, batch: ColourBatch, tape: list[Any], grad: Tensor) -> list[Tensor | None]:
        """A row of `g` is the sum of the gradients of all the nodes that it stands for."""
        found: list[Tensor | None] = []  # for `parameters`, last first
        records, g = reversed(tape), None
        for index, stages in reversed(list(enumerate(self.layers))):
            if index + 1 >= self.read_from:
                width = stages[-1].gain.shape[0]
                pooled = batch.pools[index + 1].backward @ grad[:, -width:].contiguous()
                g, grad = pooled if g is None else g.add_(pooled), grad[:, :-width]
            assert g is not None
            shares, for_epsilon = batch.shares[index + 1].unsqueeze(1), None
            for stage in reversed(stages):
                before, own, z, inverse, scale, h = next(records)
                g = torch.ops.aten.threshold_backward.default(g, h, 0)
                for_shift, for_gain = g.sum(0), (g * z).sum(0).mul_(inverse)
                # Through the mean and the variance, to which a row adds by its share.
                g.addcmul_(torch.addcmul(for_shift, z, for_gain * inverse), shares, value=-1)
                g.mul_(scale)
                if stage is stages[0]:
                    if self.epsilons[index].requires_grad:
                        for_epsilon = torch.dot(g.view(-1), own.view(-1))
                    g, *owns = [each[index].backward @ g for each in batch.spreads]
                    for own in owns:
                        g.addcmul_(own, self.epsilons[index])
                found += for_shift, for_gain, None if stage.weight is None else before.t().mm(g)
                if stage.weight is not None and before is not batch.x:
                    g = g.mm(stage.weight.t())
            found.append(for_epsilon)
        return found[::-1]


def _centre(z: Tensor, shares: Tensor, stage: Stage) -> Tensor:
    """Centres `z`, which lacks the bias, in place, and returns the inverse deviation."""
    norm, bias = stage.norm, 0 if stage.bias is None else stage.bias
    if not (norm.training or norm.calibrating):
        z.sub_(norm.mean - bias)
        return (norm.variance + EPSILON).rsqrt_()
    mean = shares @ z
    variance = shares @ z.sub_(mean).square()
    if norm.calibrating:
        norm.mean, norm.variance = mean + bias, variance
    return (variance + EPSILON).rsqrt_()


class _Differentiable(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, network: ByColour, batch: ColourBatch, *_: Tensor | None) -> Tensor:
        ctx.network, ctx.batch, ctx.tape = network, batch, []
        return network.forward(batch, ctx.tape)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Sequence[Tensor | None]:
        tape, ctx.tape = ctx.tape, None  # freed now, though the loss may be kept
        return None, None, *ctx.network.backward(ctx.batch, tape, grad)
