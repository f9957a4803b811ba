"""EGI's gene experiment: one network of a family is the source, and the others are targets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from graphbench.data.dataset import NamedDataset
from graphbench.data.named import read_named
from graphbench.data.network import Network
from graphbench.data.published import published
from graphbench.ranges import Names


@dataclass(kw_only=True)
class Gene(NamedDataset):
    family: Literal["cancer", "brain"]
    source: Names | None  # type: ignore[assignment]
    target: Names | None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        self.source = self._checked("data.source", self.source or self.names()[0])
        self.target = self.target or [name for name in self.names() if name not in self.source]
        super().__post_init__()

    def names(self) -> Sequence[str]:
        return [name for name, each in published().items() if each.reader == self.family]

    def load(self, name: str) -> Network:
        return read_named(name)

    def notes(self) -> list[str]:
        return [
            f"Substituted data: nine {self.family} networks, which overlap, stand in for the "
            "paper's, which cannot be had. Labels are from Lambert et al. (2018)."
        ]
