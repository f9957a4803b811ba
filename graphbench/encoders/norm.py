"""Normalisation layers. They take the graph, which says what rows the statistics come from."""

from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.graph import Graph

NormName = Literal["batch", "layer", "none"]
EPSILON = 1e-5


class BatchNorm(nn.Module):
    """BatchNorm without running averages: `Encoder.calibrate` takes exact statistics of a graph.

    That makes whose statistics are used, the source's or the target's, an explicit choice.
    """

    mean: Tensor
    variance: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.ones(width))
        self.bias = nn.Parameter(torch.zeros(width))
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("variance", torch.ones(width))
        self.calibrating = False
        self.fixed = False  # at the statistics that it holds, in training too

    def forward(self, graph: Graph, h: Tensor) -> Tensor:
        rows = graph.representative(h)
        if self.calibrating:
            self.variance, self.mean = torch.var_mean(rows, dim=0, correction=0)
        if self.fixed or not self.training:
            return F.batch_norm(h, self.mean, self.variance, self.weight, self.bias, eps=EPSILON)
        if rows is h and len(h) > 1:
            return F.batch_norm(h, None, None, self.weight, self.bias, True, eps=EPSILON)
        variance, mean = torch.var_mean(rows, dim=0, correction=0)
        return torch.addcmul(self.bias, h - mean, self.weight * (variance + EPSILON).rsqrt())


class LayerNorm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)

    def forward(self, graph: Graph, h: Tensor) -> Tensor:
        return self.norm(h)


class NoNorm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()

    def forward(self, graph: Graph, h: Tensor) -> Tensor:
        return h


NORMS = {"batch": BatchNorm, "layer": LayerNorm, "none": NoNorm}
