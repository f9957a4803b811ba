"""The linear map inside layers."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from graphbench.graph import Rows, dense
from graphbench.graph.rows import is_constant


class Linear(nn.Module):
    """x W + b for dense or sparse rows, with Glorot weights unless told otherwise."""

    def __init__(
        self, in_width: int, width: int, *, bias: bool = True, glorot: bool = True
    ) -> None:
        super().__init__()
        bound = (6 / (in_width + width)) ** 0.5 if glorot else in_width**-0.5
        self.weight = nn.Parameter(torch.empty(in_width, width).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.zeros(width)) if bias else None

    def forward(
        self,
        x: Rows,
        operator: Callable[[Tensor], Tensor] | None = None,
        commutes: bool = True,
        rows: int | None = None,
    ) -> Tensor:
        """`operator(x) W + b`. A linear operator commutes with W and runs on the cheaper side.

        `rows` is how many the operator gives, if that may be fewer than it takes.
        """
        in_width, width = self.weight.shape
        saving = x.shape[0] / (rows or x.shape[0] or 1) * (4 if is_constant(x) else 1)
        narrow = isinstance(x, Tensor) and in_width <= width * saving
        if operator and (narrow or not commutes):
            x, operator = operator(dense(x)), None
        if not operator and isinstance(x, Tensor) and self.bias is not None:
            return torch.addmm(self.bias, x, self.weight)
        h = operator(x @ self.weight) if operator else x @ self.weight
        return h if self.bias is None else h + self.bias
