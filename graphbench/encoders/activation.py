"""Activations by name."""

from typing import Any, Literal

import torch
import torch.nn.functional as F
from torch import Tensor, nn


class _LearnedSlope(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, slope: Tensor) -> Tensor:
        ctx.save_for_backward(x)
        ctx.slope = float(slope)
        return F.leaky_relu(x, ctx.slope)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, Tensor]:
        (x,) = ctx.saved_tensors
        scratch = x.clamp(max=0)
        for_slope = grad.flatten() @ scratch.flatten()
        torch.ops.aten.leaky_relu_backward(grad, x, ctx.slope, False, grad_input=scratch)
        return scratch, for_slope[None]


class PReLU(nn.PReLU):
    """torch's own backward pass is not vectorised on a CPU, and would take half of a DGI step."""

    def forward(self, input: Tensor) -> Tensor:
        return _LearnedSlope.apply(input, self.weight) if input.is_cpu else super().forward(input)


ActivationName = Literal["relu", "prelu", "elu", "none"]
ACTIVATIONS = {"relu": nn.ReLU, "prelu": PReLU, "elu": nn.ELU, "none": nn.Identity}
