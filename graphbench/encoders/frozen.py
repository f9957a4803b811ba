"""An encoder that no longer learns, so a graph with the same inputs is embedded only once."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from torch import Tensor

from graphbench.encoders.base import Encoder
from graphbench.graph import Graph, Rows


class Frozen(Encoder):
    """Its BatchNorms take each graph's own statistics, unless they were fixed beforehand."""

    trainable = False

    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder.in_width, encoder.width)
        self.encoder = encoder.requires_grad_(False)
        self.pairs_from_nodes, self.pair_width = encoder.pairs_from_nodes, encoder.pair_width
        self._rows: WeakKeyDictionary[Graph, dict[str, tuple[Rows, Tensor]]]
        self._rows = WeakKeyDictionary()

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        return self._once(self.encoder.nodes, graph, x)

    def graphs(self, graph: Graph, x: Rows) -> Tensor:
        return self._once(self.encoder.graphs, graph, x)

    def pairs(self, graph: Graph, x: Rows, pairs: Tensor) -> Tensor:
        if self.pairs_from_nodes:
            return super().pairs(graph, x, pairs)
        with self.encoder.calibrating():
            return self.encoder.pairs(graph, x, pairs)

    def combine(self, z: Tensor, pairs: Tensor) -> Tensor:
        return self.encoder.combine(z, pairs)

    def _once(self, embed: Callable[[Graph, Rows], Tensor], graph: Graph, x: Rows) -> Tensor:
        rows = self._rows.setdefault(graph, {})
        if embed.__name__ not in rows or rows[embed.__name__][0] is not x:
            with self.encoder.calibrating():
                rows[embed.__name__] = x, embed(graph, x)
        return rows[embed.__name__][1]
