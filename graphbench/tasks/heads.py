"""Heads: what a probe or fine-tuning learned, as plain arrays that map embeddings to scores."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal

import numpy as np
import torch
from torch import Tensor, nn

from graphbench.errors import GraphbenchError
from graphbench.graph.rows import drop_values

Output = Literal["log_softmax", "sigmoid", "none"]
OUTPUTS = {
    "log_softmax": lambda h: h.log_softmax(1),
    "sigmoid": lambda h: h.cpu().double().sigmoid(),  # single precision would tie the surest
    "none": lambda h: h,
}


class Head(ABC):
    """A dataclass whose fields are arrays, plain values, heads, or lists of those."""

    _by_name: ClassVar[dict[str, type["Head"]]] = {}

    def __init_subclass__(cls) -> None:
        modules = {each.__module__ for each in (cls, Head._by_name.get(cls.__name__, cls))}
        if len(modules) > 1 and any(each.startswith("graphbench.") for each in modules):
            raise GraphbenchError(
                f"{' and '.join(sorted(modules))} both have a head {cls.__name__}. "
                "Saved models know a head by its name, so rename one."
            )
        Head._by_name[cls.__name__] = cls

    @abstractmethod
    def __call__(self, z: Tensor) -> Tensor:
        """[rows, outputs] scores on the CPU, which can be compared across rows."""

    def state(self) -> dict[str, Any]:
        """Tensors and plain data, for `Head.from_state`."""
        values = {f.name: _saved(getattr(self, f.name)) for f in fields(self)}  # type: ignore[arg-type]
        return {"head": type(self).__name__, "fields": values}

    @staticmethod
    def from_state(state: dict[str, Any]) -> "Head":
        if state["head"] not in Head._by_name:
            raise GraphbenchError(f"it needs the head {state['head']} of a plug-in.")
        return Head._by_name[state["head"]](**{k: _restored(v) for k, v in state["fields"].items()})


def _saved(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_saved, value))
    if isinstance(value, np.ndarray):
        return {"array": torch.from_numpy(value.copy())}
    if isinstance(value, Tensor):
        return value.detach().cpu().clone()
    return value.state() if isinstance(value, Head) else value


def _restored(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_restored, value))
    if isinstance(value, dict):
        return value["array"].numpy() if "array" in value else Head.from_state(value)
    return value


@dataclass(frozen=True)
class Layers(Head):
    """Linear maps with ReLU between them. With none, the scores are the embeddings."""

    weights: list[Tensor]  # each [outputs, inputs]
    biases: list[Tensor]
    output: Output = "none"

    def __call__(self, z: Tensor) -> Tensor:
        h = z.T  # rows come last, where a softmax over few classes is fast
        for index, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            h = torch.addmm(bias[:, None], weight, (h.relu() if index else h).to(weight))
        return OUTPUTS[self.output](h[None])[0].T.cpu()


@dataclass(frozen=True)
class Scaled(Head):
    """A head on (z - shift) / scale."""

    shift: Tensor
    scale: Tensor
    head: Head

    def __call__(self, z: Tensor) -> Tensor:
        return self.head((z.to(self.scale) - self.shift) / self.scale)


@dataclass(frozen=True)
class Chain(Head):
    """Each head reads the output of the one before."""

    heads: list[Head]

    def __call__(self, z: Tensor) -> Tensor:
        for head in self.heads:
            z = head(z)
        return z


@dataclass(frozen=True)
class UnitLength(Head):
    """A head on rows that are scaled to length 1."""

    head: Head

    def __call__(self, z: Tensor) -> Tensor:
        return self.head(nn.functional.normalize(z))


@dataclass(frozen=True)
class OwnScale(Head):
    """Numbers, from a head that gives them standardised.

    They stay in the training labels' range, or one hub's embedding could give a boundless error.
    """

    head: Head
    mean: float
    deviation: float
    lowest: float
    highest: float

    def __call__(self, z: Tensor) -> Tensor:
        return (self.head(z).double() * self.deviation + self.mean).clamp(self.lowest, self.highest)


class Dropout(nn.Dropout):
    """torch's own draws would take a tenth of a step on small graphs."""

    def forward(self, input: Tensor) -> Tensor:
        return drop_values(input, self.p) if self.training else input


class Rescale(nn.Module):
    """Divides by the root mean square of the first rows that it sees.

    Pre-training can leave embeddings many times larger than a fresh head expects. `centre`
    first takes off their mean, for an encoder that cannot learn to do so.
    """

    shift: Tensor
    scale: Tensor

    def __init__(self, centre: bool = False) -> None:
        super().__init__()
        self.register_buffer("shift", torch.zeros(()))
        self.register_buffer("scale", torch.ones(()))
        self.centre, self.is_set = centre, False

    def forward(self, rows: Tensor) -> Tensor:
        if not self.is_set:
            if self.centre and len(rows) > 1:
                self.shift = rows.detach().mean(0)
            size = (rows.detach() - self.shift).square().mean().sqrt()
            self.scale, self.is_set = torch.where(size > 0, size, 1), True
        return (rows - self.shift) / self.scale


@dataclass(frozen=True)
class Trained(Head):
    """A torch module that was trained as the head of a network. It is saved as `Layers`."""

    module: nn.Module
    output: Output = "none"

    def __call__(self, z: Tensor) -> Tensor:
        with torch.no_grad():
            return OUTPUTS[self.output](self.module(z)).cpu()

    def state(self) -> dict[str, Any]:
        idle = (nn.Sequential, nn.Dropout, nn.Identity)
        parts = [part for part in self.module.modules() if not isinstance(part, idle)]
        rescale = parts.pop(0) if parts and isinstance(parts[0], Rescale) else None
        linears = [part for part in parts[::2] if isinstance(part, nn.Linear)]
        relus = [part for part in parts[1::2] if isinstance(part, nn.ReLU)]
        if len(parts) != len(linears) + len(relus) or (parts and len(parts) % 2 == 0):
            raise GraphbenchError("only a head of linear maps and ReLUs can be saved.")
        head: Head = Layers([e.weight for e in linears], [e.bias for e in linears], self.output)
        if isinstance(rescale, Rescale):
            head = Scaled(rescale.shift, rescale.scale, head)
        return head.state()
