"""What tasks and objectives may ask of an encoder."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

import torch
from torch import Tensor, nn

from graphbench.encoders.norm import BatchNorm
from graphbench.graph import Graph, Rows, dense
from graphbench.graph.propagation import Reduction, pool
from graphbench.graph.rows import leading

# Given groups of member graphs, it collates each, and yields a function that embeds it.
Shortcut = Callable[[Sequence[Tensor]], Iterator[Callable[[], Tensor]]]


class Encoder(nn.Module):
    """Maps a graph and its inputs to one row a node. Subclasses write `forward(graph, x)`.

    An encoder may keep what it learned from the source, and nothing about any one graph.

    Args:
        in_width: The number of input columns.
        width: The number of output columns.
    """

    trainable = True
    # If it is nothing without an objective that `completes` it, the setting that chooses one.
    needs: ClassVar[str | None] = None
    # How many hops a sampled subgraph needs around a node; None if only the whole graph will do.
    hops: int | None = None
    # Whether a node's row follows from those hops alone, with no statistics of other nodes.
    strictly_local = False
    pooling: Reduction = "sum"
    pairs_from_nodes = True  # false where `pairs` is overridden

    def __init__(self, in_width: int, width: int) -> None:
        super().__init__()
        self.in_width = in_width
        self.width = self.pair_width = width

    def check_size(self, graph: Graph) -> None:
        """Refuses, before any training, a graph that is too large for it."""

    def check_edges(self, graph: Graph, name: str) -> None:
        """Refuses a target whose edges lack the direction or the values that it reads."""

    def unused(self) -> dict[str, str]:
        """The keys that have no effect with this encoder, each with the reason."""
        keys = ("pretrain.sampling", "transfer.sampling") if self.hops is None else ()
        return dict.fromkeys(keys, "the encoder needs whole graphs")

    def fit(self, graph: Graph, x: Rows) -> None:
        """Learns from the source whatever needs no gradient, such as a vocabulary."""

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        """[nodes, width]"""
        return self(graph, dense(x))

    def inner(self, graph: Graph, x: Rows) -> Tensor:
        """The first `graph.num_inner` rows of `nodes`: those that a subgraph was cut around."""
        return leading(self.nodes(graph, x), graph.num_inner)

    def pairs(self, graph: Graph, x: Rows, pairs: Tensor) -> Tensor:
        """[n, pair_width] for [2, n] node pairs."""
        return self.combine(self.nodes(graph, x), pairs)

    def combine(self, z: Tensor, pairs: Tensor) -> Tensor:
        """Pairs' rows from their nodes'. The first `width` columns are the two rows' product."""
        return multiply_ends(z, pairs)

    def graphs(self, graph: Graph, x: Rows) -> Tensor:
        """[member graphs, width]"""
        return pool(graph, self.nodes(graph, x), self.pooling)

    def shortcut(self, graph: Graph, x: Rows) -> Shortcut | None:
        """A faster way to `graphs` for batches of this graph's members, if there is one."""
        return None

    def layers(self, graph: Graph, x: Rows) -> list[Tensor]:
        """Every layer's output, with the widths in `layer_widths`."""
        return [self.nodes(graph, x)]

    @property
    def layer_widths(self) -> list[int]:
        return [self.width]

    @contextmanager
    def calibrating(self) -> Iterator[list[BatchNorm]]:
        """Evaluation mode, in which each pass sets the BatchNorms to its graph's statistics."""
        norms = [
            each for each in self.eval().modules() if isinstance(each, BatchNorm) and not each.fixed
        ]
        for norm in norms:
            norm.calibrating = True
        try:
            with torch.no_grad():
                yield norms
        finally:
            for norm in norms:
                norm.calibrating = False

    def calibrate(self, graph: Graph, x: Rows) -> None:
        """Goes into evaluation mode, with the BatchNorms at this graph's statistics."""
        with self.calibrating() as norms:
            if norms:
                self.nodes(graph, x)

    def fix_statistics(self) -> None:
        """Keeps the BatchNorms' present statistics through training and calibration."""
        for module in self.modules():
            if isinstance(module, BatchNorm):
                module.fixed = True


def multiply_ends(z: Tensor, pairs: Tensor) -> Tensor:
    first, second = pairs.to(z.device)
    return z.index_select(0, first) * z.index_select(0, second)
