"""BGRL: bootstrapped graph latents (Thakoor et al., ICLR 2022).

Two views each drop directed edges and whole input columns. From the encoder's output on one view,
an MLP predicts a target encoder's output on the other: L = 2 - the two mean cosines. The target
gets no gradient; it follows the encoder by a moving average whose momentum rises to 1.

Departures: Adam with no warm-up in place of AdamW. So that any encoder works, the target starts
as a copy with each weight tensor shuffled, which amounts to a fresh draw. A low loss can mean
collapse, so the last epoch is kept, not the best.
"""

import math
from copy import deepcopy
from typing import Annotated

import torch
import torch.nn.functional as F
from annotated_types import Len
from torch import Tensor, nn

from graphbench.encoders import Encoder
from graphbench.encoders.activation import PReLU
from graphbench.objectives import augmentations
from graphbench.objectives.base import Objective
from graphbench.objectives.batches import Batch
from graphbench.ranges import Count, Probability, Rate

TwoRates = Annotated[list[Rate], Len(2, 2)]


class BGRL(Objective):
    def __init__(
        self,
        encoder: Encoder,
        *,
        drop_edges: TwoRates,
        drop_columns: TwoRates,
        momentum: Probability,
        width: Count,
    ) -> None:
        super().__init__()
        self.rates, self.momentum = list(zip(drop_edges, drop_columns, strict=True)), momentum
        self.predictor = nn.Sequential(
            nn.Linear(encoder.width, width), PReLU(), nn.Linear(width, encoder.width)
        )
        self.target = deepcopy(encoder).requires_grad_(False)
        for weight in self.target.parameters():
            weight.copy_(weight.flatten()[torch.randperm(weight.numel())].view_as(weight))

    def loss(self, encoder: Encoder, batch: Batch) -> Tensor:
        views = [
            (
                augmentations.drop_edges(batch.graph, edges),
                augmentations.mask_columns(batch.inputs, columns),
            )
            for edges, columns in self.rates
        ]
        guesses = [self.predictor(batch.scored(encoder.inner(*each))) for each in views]
        with torch.no_grad():
            aims = [F.normalize(batch.scored(self.target.inner(*each))) for each in reversed(views)]
        cosines = [
            (g * aim).sum(1) / g.norm(dim=1).clamp(min=1e-12)
            for g, aim in zip(guesses, aims, strict=True)
        ]
        return 2 - cosines[0].mean() - cosines[1].mean()

    def momentum_at(self, progress: float) -> float:
        return 1 - (1 - self.momentum) * (1 + math.cos(math.pi * progress)) / 2

    @torch.no_grad()
    def after_step(self, encoder: Encoder, progress: float) -> None:
        for follower, leader in zip(self.target.parameters(), encoder.parameters(), strict=True):
            follower.lerp_(leader, 1 - self.momentum_at(progress))
