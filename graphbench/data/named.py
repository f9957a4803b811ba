"""A data set whose networks are published ones, chosen by name."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from graphbench.data.dataset import NamedDataset
from graphbench.data.network import Network
from graphbench.data.published import published
from graphbench.data.readers import read


@dataclass(kw_only=True)
class Named(NamedDataset):
    options: dict[str, Any] = field(default_factory=dict)  # in place of the YAML's reader options

    def __post_init__(self) -> None:
        self._published = published()  # kept, since a worker does not know the user's folders
        super().__post_init__()

    def names(self) -> Sequence[str]:
        return list(self._published)

    def load(self, name: str) -> Network:
        return read(self._published[name], self.options)


def read_named(name: str, **options: Any) -> Network:
    return Named(source=name, target=name, options=options).targets(0)[0]
