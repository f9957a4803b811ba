"""Fits the mixer, so that its blend predicts the nodes whose labels no view saw."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from graphbench.randomness import Stream
from graphbench.transfer.blend.mixer import Mixer
from mixer.lessons import UNNAMED, Lesson

BATCH, RATE, DECAY = 48, 0.004, 0.5
DROPPED, NAMELESS, ONLY_CARRIED = 0.08, 0.08, 0.15


def stacked(tensors: Sequence[Tensor], fill: float = 0) -> Tensor:
    shape = torch.tensor([each.shape for each in tensors]).amax(0).tolist()
    out = tensors[0].new_full((len(tensors), *shape), fill)
    for row, each in zip(out, tensors, strict=True):
        row[tuple(map(slice, each.shape))] = each
    return out


def trained(lessons: Sequence[Lesson], steps: int, seed: int = 0) -> Mixer:
    names = sorted({n for each in lessons for n in each.names if not n.startswith(UNNAMED)})
    with Stream(seed, "mixer"), torch.enable_grad():
        mixer = Mixer(names)
        numbers = stacked([mixer.numbers(each.names) for each in lessons])
        present = stacked([torch.ones(len(each.names), dtype=torch.bool) for each in lessons])
        carries, statistics, agreement, scores, truth = (
            stacked([getattr(each, name) for each in lessons])
            for name in ("carries_over", "statistics", "agreement", "scores", "truth")
        )
        bias = stacked([each.bias for each in lessons], -30)
        classes = torch.tensor([len(each.bias) for each in lessons])
        optimiser = torch.optim.AdamW(mixer.parameters(), RATE, weight_decay=DECAY)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=steps)
        for _ in range(steps):
            rows = torch.randint(len(lessons), (BATCH,))
            most = int(classes[rows].max())
            # Views come and go, and those that it does not know by name must be judged too.
            kept = present[rows] & (torch.rand(numbers[rows].shape) > DROPPED)
            kept &= carries[rows] | (torch.rand(BATCH, 1) > ONLY_CARRIED)
            kept[:, 0] |= ~kept.any(1)
            named = numbers[rows] * (torch.rand(kept.shape) > NAMELESS)
            weights = mixer(named, statistics[rows], agreement[rows], kept)
            logits = torch.einsum("bo,boik->bki", weights, scores[rows, :, :, :most].float())
            losses = F.cross_entropy(
                logits + bias[rows, :most, None], truth[rows], reduction="none"
            )
            optimiser.zero_grad()
            (losses.mean(1) / classes[rows].log()).mean().backward()
            torch.nn.utils.clip_grad_norm_(mixer.parameters(), 1)
            optimiser.step()
            schedule.step()
    return mixer
