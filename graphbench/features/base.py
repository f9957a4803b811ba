"""What a feature is."""

from abc import ABC, abstractmethod

from graphbench.graph import Graph, Rows


class Feature(ABC):
    """A frozen dataclass of settings: equal settings share one result on a graph."""

    @abstractmethod
    def __call__(self, graph: Graph) -> Rows:
        """[nodes, width], from the whole graph and never from a sample."""
