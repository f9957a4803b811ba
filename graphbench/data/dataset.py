"""What the `data` group builds: the sources to pre-train on and the targets to score."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from graphbench.data.network import Network
from graphbench.errors import GraphbenchError, suggest
from graphbench.ranges import Names, as_list


class Dataset(ABC):
    """Constructors only check their settings; nothing is read until it is asked for."""

    @abstractmethod
    def sources(self, seed: int) -> list[Network]: ...

    @abstractmethod
    def targets(self, seed: int) -> list[Network]: ...

    def notes(self) -> list[str]:
        """Substituted data and departures from a paper, a line each."""
        return []

    def networks(self, seed: int) -> list[Network]:
        """The sources and then the targets, each once."""
        return list(dict.fromkeys([*self.sources(seed), *self.targets(seed)]))

    def notes_on(self, networks: Sequence[Network]) -> list[str]:
        return [*self.notes(), *(note for network in networks for note in network.notes)]


@dataclass(kw_only=True)
class NamedDataset(Dataset):
    """A fixed collection of networks, any of which can be a source or a target."""

    source: Names
    target: Names

    @abstractmethod
    def names(self) -> Sequence[str]: ...

    @abstractmethod
    def load(self, name: str) -> Network: ...

    def __post_init__(self) -> None:
        self.source = self._checked("data.source", self.source)
        self.target = self._checked("data.target", self.target)

    def _checked(self, key: str, names: Names) -> list[str]:
        known = {name.lower(): name for name in self.names()}
        for name in as_list(names):
            if name.lower() not in known:
                raise GraphbenchError(
                    f"{key}: no network is named {name}. {suggest(name, self.names())}"
                )
        return as_list([known[name.lower()] for name in as_list(names)])

    def sources(self, seed: int) -> list[Network]:
        # Sorted, so that the order in which they were typed does not change the encoder.
        return [self.load(name) for name in sorted(as_list(self.source))]

    def targets(self, seed: int) -> list[Network]:
        return [self.load(name) for name in as_list(self.target)]
