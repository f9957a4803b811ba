"""Fused Adam."""

from collections.abc import Iterable
from itertools import compress
from typing import Any

import torch
from torch import Tensor


class Adam:
    """torch's own update, called directly: `torch.optim.Adam` imports the compiler, for seconds."""

    def __init__(self, parameters: Iterable[Tensor], weight_decay: float) -> None:
        self.parameters = [parameter for parameter in parameters if parameter.requires_grad]
        self.weight_decay = weight_decay
        # One tensor counts every parameter's steps, since a small step is mostly overhead.
        device = self.parameters[0].device if self.parameters else None
        self.steps = torch.zeros(len(self.parameters), device=device)
        # For each parameter: the mean gradient, the mean squared gradient, and the steps taken.
        self.state = [
            (torch.zeros_like(p), torch.zeros_like(p), steps)
            for p, steps in zip(self.parameters, self.steps, strict=True)
        ]
        self._increments: dict[tuple[bool, ...], Tensor] = {}

    @torch.no_grad()
    def step(self, lr: float) -> None:
        """Applies the gradients and clears them. At a rate of 0 the parameters stay frozen."""
        gradients = [parameter.grad for parameter in self.parameters]
        for parameter in self.parameters:
            parameter.grad = None
        live = tuple(gradient is not None for gradient in gradients)
        if not any(live) or lr == 0:
            return
        if live not in self._increments:
            self._increments[live] = torch.tensor(live).to(self.steps)
        self.steps += self._increments[live]
        columns: Any = self.parameters, gradients, *zip(*self.state, strict=True)
        parameters, known, means, squares, steps = (list(compress(c, live)) for c in columns)
        torch._fused_adam_(
            parameters,
            known,
            means,
            squares,
            [],
            steps,
            lr=lr,
            beta1=0.9,
            beta2=0.999,
            weight_decay=self.weight_decay,
            eps=1e-8,
            amsgrad=False,
            maximize=False,
        )
