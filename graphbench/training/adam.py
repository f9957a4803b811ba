"""Fused Adam."""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.optim.adam import adam


class Adam:
    """torch's own update, called directly: `torch.optim.Adam` imports the compiler, for seconds."""

    def __init__(self, parameters: Iterable[Tensor], weight_decay: float) -> None:
        self.parameters = [parameter for parameter in parameters if parameter.requires_grad]
        self.weight_decay = weight_decay
        # For each parameter: the mean gradient, the mean squared gradient, and the steps taken.
        self.state = [
            (torch.zeros_like(p), torch.zeros_like(p), torch.zeros((), device=p.device))
            for p in self.parameters
        ]

    @torch.no_grad()
    def step(self, lr: float) -> None:
        """Applies the gradients and clears them. At a rate of 0 the parameters stay frozen."""
        live = [
            (p, p.grad, *state)
            for p, state in zip(self.parameters, self.state, strict=True)
            if p.grad is not None
        ]
        for parameter in self.parameters:
            parameter.grad = None
        if not live or lr == 0:
            return
        parameters, gradients, means, squares, steps = map(list, zip(*live, strict=True))
        adam(
            parameters,
            gradients,
            means,
            squares,
            [],
            steps,
            fused=True,
            amsgrad=False,
            beta1=0.9,
            beta2=0.999,
            lr=lr,
            weight_decay=self.weight_decay,
            eps=1e-8,
            maximize=False,
        )
