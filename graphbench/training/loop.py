"""The loop behind pre-training, fine-tuning and the probes."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn

from graphbench.errors import GraphbenchError
from graphbench.ranges import Count, CountOrZero, NonNegative, Positive
from graphbench.training.adam import Adam
from graphbench.training.progress import progress


@dataclass(frozen=True, kw_only=True)
class Schedule:
    epochs: CountOrZero
    lr: Positive
    weight_decay: NonNegative = 0.0
    lr_decay: Literal["none", "cosine"] = "none"
    patience: Count | None = None  # epochs without a new best before stopping

    def lr_at(self, epoch: int) -> float:
        if self.lr_decay == "cosine":
            return self.lr * (1 + math.cos(math.pi * epoch / self.epochs)) / 2
        return self.lr


@dataclass(frozen=True)
class Group:
    """A module that learns at a multiple of the schedule's rate, from a given epoch on."""

    module: nn.Module
    scale: float = 1.0
    first_epoch: int = 0


Curve = list[dict[str, float]]


def train(
    groups: Sequence[Group],
    losses: Callable[[int], Iterable[Tensor]],
    schedule: Schedule,
    *,
    name: str,
    validate: Callable[[], float] | None = None,
) -> Curve:
    """Takes one step for each loss that `losses(epoch)` yields, and returns a row an epoch.

    The modules are left at the epoch with the highest `validate()`; without that, at the one with
    the lowest training loss if the schedule has a patience, and otherwise at the last.
    `name` is the config group that holds the schedule.
    """
    model = nn.ModuleList(group.module for group in groups)
    # A parameter that several modules share belongs to the first.
    owner = {p: group for group in reversed(groups) for p in group.module.parameters()}
    optimisers = [Adam((p for p in owner if owner[p] is g), schedule.weight_decay) for g in groups]
    curve: Curve = []
    best_score, best_epoch, best_state = -math.inf, 0, None

    for epoch in progress(range(schedule.epochs), name, after_seconds=2):
        if epoch == 0 or validate:
            model.train()
        seen = []
        for loss in losses(epoch):
            loss.backward()
            for group, optimiser in zip(groups, optimisers, strict=True):
                optimiser.step(schedule.lr_at(epoch) * group.scale * (epoch >= group.first_epoch))
            seen.append(loss.detach())
        row = {"epoch": epoch, "loss": float(sum(seen)) / len(seen)}
        if not math.isfinite(row["loss"]):
            raise GraphbenchError(
                f"the {name} loss became {row['loss']} at epoch {epoch}. "
                f"Lower {name}.lr, or use encoder.norm=batch."
            )
        if validate:
            model.eval()
            with torch.no_grad():
                row["validation"] = validate()
        curve.append(row)

        if validate or schedule.patience:
            score = row.get("validation", -row["loss"])
            if score > best_score:
                best_score, best_epoch = score, epoch
                best_state = [tensor.detach().clone() for tensor in _tensors(model)]
            elif schedule.patience and epoch - best_epoch >= schedule.patience:
                break

    if best_state is not None:
        for tensor, best in zip(_tensors(model), best_state, strict=True):
            tensor.detach().copy_(best)
    model.eval()
    return curve


def _tensors(model: nn.Module) -> list[Tensor]:
    return [*model.parameters(), *model.buffers()]
