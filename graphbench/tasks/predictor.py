"""What a transfer mode fits."""

from dataclasses import dataclass, field

import torch
from torch import Tensor

from graphbench.encoders import Encoder
from graphbench.encoders.ordered import ordered
from graphbench.features import Inputs
from graphbench.graph import Graph
from graphbench.tasks.heads import Head
from graphbench.tasks.items import Level, embed_pairs
from graphbench.training.loop import Curve

BLOCK_VALUES = 2**22


@dataclass(frozen=True)
class Predictor:
    """Inputs, an encoder and a head, fitted on one split. It holds nothing of that graph."""

    inputs: Inputs
    encoder: Encoder
    head: Head
    level: Level
    saw_validation: bool = False  # whether the split's validation items were training items too
    curve: Curve = field(default_factory=list)  # of fine-tuning
    shares: dict[str, float] = field(default_factory=dict)  # of a blend's weight, by view

    def __call__(self, graph: Graph, pairs: Tensor | None = None) -> Tensor:
        """A row of scores for each node or member graph of any graph, or for [2, n] pairs."""
        with self.encoder.calibrating():
            if pairs is not None:
                return self._of_pairs(graph, pairs)
            embed = self.encoder.graphs if self.level == "graphs" else self.encoder.nodes
            return self.head(embed(graph, self.inputs(graph)))

    def _of_pairs(self, graph: Graph, pairs: Tensor) -> Tensor:
        encoder = ordered(self.encoder) if self.level == "ordered pairs" else self.encoder
        x = self.inputs(graph)
        if not encoder.pairs_from_nodes:
            return self.head(embed_pairs(encoder, graph, x, pairs))
        z = encoder.nodes(graph, x)
        blocks = pairs.split(max(1, BLOCK_VALUES // encoder.pair_width), dim=1)
        return torch.cat([self.head(encoder.combine(z, block)) for block in blocks])
