"""A carrier on top of an encoder."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from graphbench.encoders import Encoder
from graphbench.encoders.identity import Identity
from graphbench.features import Inputs
from graphbench.graph import Graph, Rows
from graphbench.tasks import Predictor
from graphbench.tasks.heads import Layers
from graphbench.tasks.items import Level
from graphbench.transfer.carrying.carrier import Carrier
from graphbench.transfer.carrying.views import Views, word_columns


@dataclass(frozen=True)
class Reader:
    """How a graph becomes the views that a carrier reads."""

    inputs: Inputs
    encoder: Encoder
    level: Level

    def views(
        self, graphs: Sequence[Graph], is_word: np.ndarray | None = None
    ) -> tuple[Views, np.ndarray]:
        """Of the graphs side by side, and which columns were taken as words."""
        rows = [self._rows(graph) for graph in graphs]
        is_word = word_columns(rows) if is_word is None else is_word
        linked = [graph if self.level == "nodes" else None for graph in graphs]
        parts = [Views.of(z, graph, is_word) for z, graph in zip(rows, linked, strict=True)]
        return Views.joined(parts), is_word

    def predictor(self, carrier: Carrier, seen: tuple[Graph, Views] | None = None) -> Predictor:
        """`seen` is a graph whose views are at hand."""
        return Predictor(self.inputs, Carried(self, carrier, seen), Layers([], []), self.level)

    def _rows(self, graph: Graph) -> Rows:
        x = self.inputs(graph)
        with self.encoder.calibrating():
            if self.level == "graphs":
                return self.encoder.graphs(graph, x)
            # Words stay sparse where no encoder reads them.
            return x if isinstance(self.encoder, Identity) else self.encoder.nodes(graph, x)


class Carried(Encoder):
    """Its rows are class probabilities. It is an encoder, since smoothing needs the graph."""

    trainable = False

    def __init__(self, reader: Reader, carrier: Carrier, seen: tuple[Graph, Views] | None) -> None:
        super().__init__(reader.encoder.in_width, len(carrier.names))
        self.reader, self.carrier, self.seen = reader, carrier, seen
        self.encoder = reader.encoder  # so that it moves between devices with this one

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        if self.seen is not None and self.seen[0] is graph:
            views = self.seen[1]
        else:
            views, _ = self.reader.views([graph], self.carrier.is_word)
        return torch.from_numpy(self.carrier.probabilities(views)).to(graph.device)

    graphs = nodes
