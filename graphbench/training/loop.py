"""The loop behind pre-training, fine-tuning and the probes."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Literal, Protocol

import torch
from torch import Tensor, nn

from graphbench.errors import GraphbenchError
from graphbench.randomness import default_generators
from graphbench.ranges import Count, CountOrZero, NonNegative, Positive
from graphbench.training.adam import Adam
from graphbench.training.progress import progress

SAVE_EVERY_SECONDS = 30
HALVING_EPOCHS = 50  # as in the GIN paper

Curve = list[dict[str, float]]


@dataclass(frozen=True, kw_only=True)
class Schedule:
    epochs: CountOrZero
    lr: Positive
    weight_decay: NonNegative = 0.0
    lr_decay: Literal["none", "cosine", "halving"] = "none"
    patience: Count | None = None  # epochs without a new best before stopping

    def lr_at(self, epoch: int) -> float:
        if self.lr_decay == "cosine":
            return self.lr * (1 + math.cos(math.pi * epoch / self.epochs)) / 2
        return self.lr / 2 ** (epoch // HALVING_EPOCHS if self.lr_decay == "halving" else 0)


@dataclass(frozen=True)
class Group:
    """A module that learns at a multiple of the schedule's rate, from a given epoch on."""

    module: nn.Module
    scale: float = 1.0
    first_epoch: int = 0


class ResumePoint(Protocol):
    """Where a long training saves its state, to go on from there after an interruption."""

    def load(self) -> dict[str, Any] | None: ...

    def save(self, state: dict[str, Any]) -> None: ...


@dataclass
class Best:
    score: float = -math.inf
    epoch: int = 0
    tensors: list[Tensor] = field(default_factory=list)


def train(
    groups: Sequence[Group],
    losses: Callable[[int], Iterable[Tensor]],
    schedule: Schedule,
    *,
    name: str,
    validate: Callable[[], float] | None = None,
    resume_point: ResumePoint | None = None,
    window: int = 1,
) -> Curve:
    """Takes one step for each loss that `losses(epoch)` yields, and returns a row an epoch.

    The modules are left at the epoch with the highest `validate()`; without that, at the one with
    the lowest training loss if the schedule has a patience, and otherwise at the last.
    That loss is the mean of the last `window` epochs.
    `name` is the config group that holds the schedule.
    """
    model = nn.ModuleList(group.module for group in groups).train()
    # A parameter that several modules share belongs to the first.
    owner = {p: group for group in reversed(groups) for p in group.module.parameters()}
    optimisers = [Adam((p for p in owner if owner[p] is g), schedule.weight_decay) for g in groups]
    all_move_from = max(group.first_epoch for group in groups)
    curve: Curve = []
    best, saved_at = Best(), time.monotonic()
    if resume_point and (state := resume_point.load()):
        curve, best = _resume(state, model, optimisers)

    for epoch in progress(range(len(curve), schedule.epochs), name, after_seconds=2):
        seen = []
        for loss in losses(epoch):
            loss.backward()
            for group, optimiser in zip(groups, optimisers, strict=True):
                scale = group.scale if epoch >= group.first_epoch else 0
                optimiser.step(schedule.lr_at(epoch) * scale)
            seen.append(loss.detach())
        row = {"epoch": epoch, "loss": float(sum(seen[1:], seen[0])) / len(seen)}
        if not math.isfinite(row["loss"]):
            raise GraphbenchError(
                f"the {name} loss became {row['loss']} at epoch {epoch}. "
                f"Lower {name}.lr, or use encoder.norm=batch."
            )
        if validate:
            with torch.no_grad():
                model.eval()
                row["validation"] = validate()
                model.train()
        curve.append(row)

        if validate or schedule.patience:
            score = row["validation"] if validate else -fmean(r["loss"] for r in curve[-window:])
            if score > best.score or len(curve) < window:
                best = Best(score, epoch, [tensor.detach().clone() for tensor in _tensors(model)])
            elif schedule.patience and epoch - max(best.epoch, all_move_from) >= schedule.patience:
                break
        if resume_point and time.monotonic() - saved_at >= SAVE_EVERY_SECONDS:
            resume_point.save(_state(model, optimisers, curve, best))
            saved_at = time.monotonic()

    _assign(_tensors(model), best.tensors)
    model.eval()
    return curve


def _tensors(model: nn.Module, optimisers: Sequence[Adam] = ()) -> list[Tensor]:
    moments = [tensor for each in optimisers for state in each.state for tensor in state]
    return [*model.parameters(), *model.buffers(), *moments]


def _assign(tensors: list[Tensor], values: list[Tensor]) -> None:
    for tensor, value in zip(tensors, values, strict=bool(values)):
        tensor.detach().copy_(value)


def _state(
    model: nn.Module, optimisers: Sequence[Adam], curve: Curve, best: Best
) -> dict[str, Any]:
    return {
        "tensors": [tensor.detach() for tensor in _tensors(model, optimisers)],
        "generators": [generator.get_state() for generator in default_generators()],
        "curve": curve,
        "best": vars(best),
    }


def _resume(
    state: dict[str, Any], model: nn.Module, optimisers: Sequence[Adam]
) -> tuple[Curve, Best]:
    _assign(_tensors(model, optimisers), state["tensors"])
    for generator, saved in zip(default_generators(), state["generators"], strict=False):
        generator.set_state(saved)
    return state["curve"], Best(**state["best"])
