"""GIN's rows for a batch of graphs, computed once for each colour.

The mathematics are those of `Stack.graphs`. A step on small graphs is mostly autograd's overhead,
so all the layers are one function here, with its backward pass written out.
"""

from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from graphbench.encoders.colours import ColourBatch
from graphbench.encoders.norm import EPSILON, BatchNorm

Tape = deque[Any]  # what the forward pass leaves for the backward pass


class Stage(NamedTuple):
    """A linear map, a BatchNorm and a ReLU. The first stage of a layer also passes messages."""

    weight: Tensor | None  # None is the identity
    bias: Tensor | None
    norm: BatchNorm
    gain: Tensor
    shift: Tensor


class Layer(NamedTuple):
    """A batch's first operator is the layer's at an epsilon of 0. Its second, which it has unless
    epsilon stays 0, gives each node its own row.
    """

    epsilon: Tensor
    edge_weight: Tensor | None
    edge_bias: Tensor | None
    stages: list[Stage]

    def spread(self, batch: ColourBatch, index: int, h: Tensor, tape: Tape) -> Tensor:
        total, *own = [each[index].forward @ h for each in batch.spreads]
        if own:
            total.addcmul_(own[0], self.epsilon)
        sent = None
        if self.edge_weight is not None and self.edge_bias is not None:
            attributes, senders, receivers = batch.messages[index]
            sent = (senders.forward @ h).addmm_(attributes, self.edge_weight)
            total.add_(receivers.forward @ sent.add_(self.edge_bias).relu_())
        tape.append((own, sent))
        return total

    def spread_back(
        self, batch: ColourBatch, index: int, g: Tensor, tape: Tape
    ) -> tuple[Tensor, list[Tensor | None]]:
        """The gradient for the rows, and those for its three parameters, last first."""
        own, sent = tape.pop()
        total, *for_own = [each[index].backward @ g for each in batch.spreads]
        for_epsilon = for_weight = for_bias = None
        if own:
            total.addcmul_(for_own[0], self.epsilon)
            for_epsilon = torch.dot(g.view(-1), own[0].view(-1))
        if sent is not None:
            attributes, senders, receivers = batch.messages[index]
            g = _through_relu(receivers.backward @ g, sent)
            for_weight, for_bias = attributes.t().mm(g), g.sum(0)
            total.add_(senders.backward @ g)
        return total, [for_bias, for_weight, for_epsilon]


class ByColour:
    """It reads the parameters of a GIN, and gives them their gradients.

    `read_from` is the first round whose states are pooled. Without edge attributes, a layer's first
    product goes ahead of its messages, since the earlier round has fewer rows.
    """

    def __init__(self, layers: list[Layer], read_from: int) -> None:
        self.layers, self.read_from = layers, read_from
        self.parameters: list[Tensor | None] = []
        for layer in layers:
            self.parameters += layer.epsilon, layer.edge_weight, layer.edge_bias
            # A BatchNorm cancels the bias ahead of it, which therefore has no gradient.
            self.parameters += [p for s in layer.stages for p in (s.weight, s.gain, s.shift)]

    def __call__(self, batch: ColourBatch) -> Tensor:
        if torch.is_grad_enabled():
            return _Differentiable.apply(self, batch, *self.parameters)
        return self.forward(batch, deque(maxlen=0))

    def forward(self, batch: ColourBatch, tape: Tape) -> Tensor:
        states = [batch.x]
        for index, layer in enumerate(self.layers):
            h = layer.spread(batch, index, states[-1], tape) if batch.messages else states[-1]
            for stage in layer.stages:
                z = h.clone() if stage.weight is None else torch.mm(h, stage.weight)
                if stage is layer.stages[0] and not batch.messages:
                    z = layer.spread(batch, index, z, tape)
                inverse = _centre(z, batch.shares[index + 1], stage)
                scale = stage.gain * inverse
                before, h = h, torch.addcmul(stage.shift, z, scale).relu_()
                tape.append((before, z, inverse, scale, h))
            states.append(h)
        pairs = zip(batch.pools[self.read_from :], states[self.read_from :], strict=True)
        return torch.cat([pool.forward @ h for pool, h in pairs], dim=1)

    def backward(self, batch: ColourBatch, tape: Tape, grad: Tensor) -> list[Tensor | None]:
        """A row of `g` is the sum of the gradients of all the nodes that it stands for."""
        found: list[Tensor | None] = []  # for `parameters`, last first
        g = None
        for index, layer in reversed(list(enumerate(self.layers))):
            if index + 1 >= self.read_from:
                width = layer.stages[-1].gain.shape[0]
                pooled = batch.pools[index + 1].backward @ grad[:, -width:].contiguous()
                g, grad = pooled if g is None else g.add_(pooled), grad[:, :-width]
            assert g is not None
            shares = batch.shares[index + 1].unsqueeze(1)
            for stage in reversed(layer.stages):
                before, z, inverse, scale, h = tape.pop()
                g = _through_relu(g, h)
                for_shift, for_gain = g.sum(0), (g * z).sum(0).mul_(inverse)
                # Through the mean and the variance, to which a row adds by its share.
                g.addcmul_(torch.addcmul(for_shift, z, for_gain * inverse), shares, value=-1)
                g.mul_(scale)
                if stage is layer.stages[0] and not batch.messages:
                    g, for_layer = layer.spread_back(batch, index, g, tape)
                found += for_shift, for_gain, None if stage.weight is None else before.t().mm(g)
                if stage.weight is not None and before is not batch.x:
                    g = g.mm(stage.weight.t())
            if batch.messages:
                g, for_layer = layer.spread_back(batch, index, g, tape)
            found += for_layer
        return found[::-1]


def _through_relu(g: Tensor, output: Tensor) -> Tensor:
    return torch.ops.aten.threshold_backward.default(g, output, 0)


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
        ctx.network, ctx.batch, ctx.tape = network, batch, deque()
        return network.forward(batch, ctx.tape)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Sequence[Tensor | None]:
        return None, None, *ctx.network.backward(ctx.batch, ctx.tape, grad)
