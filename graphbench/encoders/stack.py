"""The stack that gives every layer type its depth, normalisation, dropout, skips and pooling."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from graphbench.encoders.activation import ACTIVATIONS, ActivationName
from graphbench.encoders.base import Encoder
from graphbench.encoders.directed import BothDirections
from graphbench.encoders.linear import Linear
from graphbench.encoders.marking import Marked, mark, require_room
from graphbench.encoders.norm import NORMS, NormName
from graphbench.errors import GraphbenchError
from graphbench.graph import Graph, Rows, SampledGraph, dense
from graphbench.graph.propagation import Reduction, mean_state, pool
from graphbench.graph.rows import dropout as drop
from graphbench.graph.rows import leading
from graphbench.graph.subgraphs import inward
from graphbench.graph.views import EdgeInputs
from graphbench.graph.walks import closed_walks, return_probabilities
from graphbench.ranges import Count, Rate, TwoOrMore

# Given the widths in and out, a module called as layer(graph, x). One with `takes_sparse = True`
# may be handed SparseRows. One with `takes_rectangles = True` may get more rows than the graph has
# nodes: the later ones only send. Its `edge_settings` are those of EDGE_SETTINGS that it can take.
MakeLayer = Callable[[int, int], nn.Module]

EDGE_SETTINGS = {
    "direction": "gcn, gat, sage, gin, cheb and poly",
    "edge_weight": "gcn, sage, gin, cheb and poly",
    "edge_attributes": "gin and gat",
}


class Block(nn.Module):
    """A layer, its normalisation and its activation, with the optional parts around them."""

    def __init__(self, layer: nn.Module, norm: nn.Module, activation: nn.Module) -> None:
        super().__init__()
        self.layer, self.norm, self.activation = layer, norm, activation
        self.edges = EdgeInputs()
        self.skip: nn.Module | None = None
        self.feedback: Linear | None = None  # of the graph's mean state
        self.marker: Linear | None = None  # a marked node sends h + h W_id in place of h

    def forward(self, graph: Graph, x: Rows, marked: Tensor | None) -> Tensor:
        sent = x if getattr(self.layer, "takes_sparse", False) else dense(x)
        if self.marker is not None and marked is not None:
            sent = dense(x).index_add(0, marked, self.marker(x[marked]))
        h = self.norm(graph, self.layer(self.edges.view(graph, "all"), sent))
        # After the norm, which would subtract whatever all the nodes of a lone graph share.
        if self.feedback is not None:
            h = h + self.feedback(mean_state(graph, dense(x))).index_select(0, graph.member_of)
        h = self.activation(h)
        return h if self.skip is None else h + self.skip(dense(leading(x, len(h))))


class Stack(Encoder):
    """An encoder made of layers of one type.

    Args:
        in_width: The number of input columns.
        make_layer: Given the widths in and out, a module that is called as `layer(graph, x)`.
        hops_per_layer: How far a layer looks; None if it needs the whole graph.

    The keywords are the `encoder.*` settings, which conf/shared/stack.yaml explains.
    """

    def __init__(
        self,
        in_width: int,
        make_layer: MakeLayer,
        hops_per_layer: int | None = 1,
        *,
        width: Count,
        depth: Count,
        last_width: Count | None,
        norm: NormName,
        activation: ActivationName,
        plain_last: bool,
        dropout: Rate,
        skip: bool,
        input_layer: bool,
        global_embedding: bool,
        output: Literal["last", "layers", "all"],
        unit_length: bool,
        pooling: Reduction,
        id_gnn: Literal["none", "fast", "full"],
        id_walks: TwoOrMore,
        direction: Literal["none", "both"] = "none",
        edge_weight: str | Count | None = None,
        edge_attributes: list[str | Count] | None = None,
        id_scale: Literal["log", "normalised"] = "log",
        pairing: Literal["product", "concat"] = "product",
        input_norm: bool = False,
    ) -> None:
        widths = [width] * (depth - 1) + [last_width or width]
        joined = {"last": widths[-1], "layers": sum(widths), "all": in_width + sum(widths)}
        super().__init__(in_width, joined[output])
        self.widths, self.output, self.dropout, self.pooling = widths, output, dropout, pooling
        self.unit_length, self.id_gnn, self.id_walks = unit_length, id_gnn, id_walks
        self.reach = None if hops_per_layer is None else hops_per_layer * depth
        if id_gnn == "full" and (global_embedding or self.reach is None):
            raise GraphbenchError(
                "encoder.id_gnn=full needs an encoder that looks a known number of hops away, "
                "and no global embedding. Use encoder.id_gnn=fast."
            )
        self.hops = None if id_gnn == "full" else self.reach
        self.pairs_from_nodes = id_gnn != "full"
        self.id_scale, self.pairing = id_scale, pairing
        if pairing == "concat" and self.pairs_from_nodes:
            self.pair_width = 2 * self.width

        self.direction = direction
        self.edges = EdgeInputs.named(edge_weight, edge_attributes or [])

        before = in_width + (id_walks - 1 if id_gnn == "fast" else 0)
        self.input_layer = Linear(before, width) if input_layer else None
        before = width if input_layer else before
        self.input_norm = NORMS[norm](before) if input_norm else None
        self.input_activation = ACTIVATIONS[activation]() if input_norm else nn.Identity()
        self.blocks = nn.ModuleList()
        for index, after in enumerate(widths):
            plain = plain_last and index == depth - 1
            block = Block(
                self._layer(make_layer, before, after),
                NORMS["none" if plain else norm](after),
                ACTIVATIONS["none" if plain else activation](),
            )
            if direction == "none":
                block.edges = self.edges
            if skip:
                block.skip = nn.Identity() if before == after else Linear(before, after, bias=False)
            if global_embedding:
                block.feedback = Linear(before, after, bias=False)
            if id_gnn == "full":
                block.marker = Linear(before, before, bias=False)
            self.blocks.append(block)
            before = after
        self.shrinks = self.hops == depth and all(
            getattr(block.layer, "takes_rectangles", False) for block in self.blocks
        )
        self.strictly_local = self.shrinks and norm != "batch" and not global_embedding

    def _layer(self, make_layer: MakeLayer, before: int, after: int) -> nn.Module:
        layer = make_layer(before, after)
        asked = self.direction == "both", self.edges.weight, self.edges.attributes
        for (key, able), given in zip(EDGE_SETTINGS.items(), asked, strict=True):
            if given and key not in getattr(layer, "edge_settings", ()):
                raise GraphbenchError(
                    f"encoder.{key}: the messages of this encoder have no place for it. Those of "
                    f"{able} do, and features=flows works with any encoder."
                )
        if self.direction == "none":
            return layer
        return BothDirections(layer, make_layer(before, after), Linear(before, after), self.edges)

    def check_edges(self, graph: Graph, name: str) -> None:
        if self.direction == "both" and not graph.directed:
            raise GraphbenchError(
                f"encoder.direction=both needs a directed graph, and {name} was read as "
                "undirected. For a file, set data.directed=true."
            )
        if self.edges != EdgeInputs():
            self.edges.require_in(graph, name)

    @property
    def layer_widths(self) -> list[int]:
        return self.widths

    def unused(self) -> dict[str, str]:
        unused = super().unused()
        if self.id_gnn != "fast":
            keys = ("encoder.id_walks", "encoder.id_scale")
            unused |= dict.fromkeys(keys, "only encoder.id_gnn=fast counts walks")
        if self.id_gnn == "full":
            unused["encoder.pairing"] = "under encoder.id_gnn=full, a pair has a row of its own"
        return unused

    def check_size(self, graph: Graph) -> None:
        if self.id_gnn == "full":
            require_room(graph, graph.all_nodes, (self.reach or 0) // 2)

    def layers(self, graph: Graph, x: Rows) -> list[Tensor]:
        return list(self._layers(graph, x))

    def _layers(self, graph: Graph, x: Rows) -> Iterator[Tensor]:
        if self.id_gnn != "full":
            return self._run(graph, x)
        # A change must travel out and back to reach the centre, so half the hops are enough.
        radius = (self.reach or 0) // 2
        marked = graph.cached(("marked", radius), lambda: mark(graph, graph.all_nodes, radius))
        return (h[marked.centres] for h in self._run(graph, x, marked))

    def forward(self, graph: Graph, x: Rows) -> Tensor:
        return self._join(self._parts(x, self._layers(graph, x)))

    def nodes(self, graph: Graph, x: Rows) -> Tensor:
        return self(graph, x)

    def inner(self, graph: Graph, x: Rows) -> Tensor:
        depth = len(self.blocks)
        if not (self.shrinks and isinstance(graph, SampledGraph) and len(graph.rings) > depth):
            return super().inner(graph, x)
        # Each layer computes only the rows that the next one reads.
        steps = [inward(graph, hops) for hops in reversed(range(depth))]
        h = leading(self._inputs(graph, x), steps[0].adjacency.num_senders)
        parts = self._parts(x, self._apply_blocks(steps, h))
        return self._join([leading(part, graph.num_inner) for part in parts])

    def graphs(self, graph: Graph, x: Rows) -> Tensor:
        if self.unit_length:
            return super().graphs(graph, x)
        # Pooling ahead of joining spares a wide copy of every node.
        parts = self._parts(x, self._layers(graph, x))
        return torch.cat([pool(graph, dense(part), self.pooling) for part in parts], dim=1)

    def pairs(self, graph: Graph, x: Rows, pairs: Tensor) -> Tensor:
        """Under ID-GNN Full: the second node's state when the first is marked."""
        if self.pairs_from_nodes:
            return super().pairs(graph, x, pairs)
        first, second = pairs.to(graph.device)
        centres, ego = first.unique(return_inverse=True)
        marked = mark(graph, centres, self.reach or 0)
        rows = marked.rows(ego, second)
        return self._join(self._parts(x[second], [h[rows] for h in self._run(graph, x, marked)]))

    def combine(self, z: Tensor, pairs: Tensor) -> Tensor:
        if self.pairing == "product":
            return super().combine(z, pairs)
        return torch.cat([z.index_select(0, end) for end in pairs.to(z.device)], dim=1)

    def _run(self, graph: Graph, x: Rows, marked: Marked | None = None) -> Iterator[Tensor]:
        h, depth = self._inputs(graph, x), len(self.blocks)
        if marked is None:
            return self._apply_blocks([graph] * depth, h)
        return self._apply_blocks([marked.graph] * depth, h[marked.origin], marked.centres)

    def _inputs(self, graph: Graph, x: Rows) -> Rows:
        if self.id_gnn == "fast":
            x = torch.cat([dense(x), self._walk_counts(graph).to(dense(x).dtype)], dim=1)
        h = x if self.input_layer is None else self.input_layer(x)
        if self.input_norm is None:
            return h
        return self.input_activation(self.input_norm(graph, dense(h)))

    def _apply_blocks(
        self, graphs: list[Graph], h: Rows, marked: Tensor | None = None
    ) -> Iterator[Tensor]:
        for block, graph in zip(self.blocks, graphs, strict=True):
            h = block(graph, drop(h, self.dropout) if self.training else h, marked)
            yield h

    def _walk_counts(self, graph: Graph) -> Tensor:
        def count(whole: Graph) -> Tensor:
            if self.id_scale == "normalised":
                return return_probabilities(whole, self.id_walks, "encoder.id_walks")
            return closed_walks(whole, self.id_walks, "encoder.id_walks").log1p()

        return graph.of_whole(("walks", self.id_walks, self.id_scale), count)

    def _parts(self, x: Rows, outputs: Iterable[Tensor]) -> Sequence[Rows]:
        if self.output == "last":
            return deque(outputs, maxlen=1)  # so that inference frees each layer after the next
        return [x, *outputs] if self.output == "all" else list(outputs)

    def _join(self, parts: Sequence[Rows]) -> Tensor:
        z = dense(parts[0]) if len(parts) == 1 else torch.cat(list(map(dense, parts)), dim=1)
        return F.normalize(z) if self.unit_length else z
