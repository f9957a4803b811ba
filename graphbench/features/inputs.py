"""An encoder's inputs: features side by side, with the attribute columns that it was built for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from graphbench.errors import GraphbenchError
from graphbench.features import flows
from graphbench.features.aligned import Aligned
from graphbench.features.attributes import Attributes
from graphbench.features.base import Feature
from graphbench.features.columns import Columns
from graphbench.graph import Graph, Rows
from graphbench.graph.rows import compact, concatenate, constant


@dataclass(frozen=True)
class Inputs:
    features: tuple[Feature, ...]
    columns: Columns | None = None  # None takes each graph's complete numbers by position

    def __call__(self, graph: Graph) -> Rows:
        def compute() -> Rows:
            parts = [self._part(feature, graph) for feature in self.features]
            if not (parts := [part for part in parts if part.shape[1]]):
                raise GraphbenchError(
                    "source and target share no attributes or flows, so the encoder would have "
                    "no inputs. Add structural ones, as in features=[any-attributes,degree]."
                )
            return constant(compact(concatenate(parts, dim=1)))

        return graph.cached(self, compute)

    def _part(self, feature: Feature, graph: Graph) -> Rows:
        if isinstance(feature, Attributes) and self.columns is not None:
            x = feature.read(graph, self.columns)
        elif isinstance(feature, flows.Flows) and self.columns is not None:
            x = flows.summarise(graph, self.columns.flows)
        else:
            x = feature(graph)
        return (x.float() if isinstance(x, Tensor) else x).to(graph.device)

    @property
    def _readers(self) -> list[Attributes]:
        return [feature for feature in self.features if isinstance(feature, Attributes)]

    @property
    def _aligners(self) -> list[Aligned]:
        return [feature for feature in self.features if isinstance(feature, Aligned)]

    @property
    def reads_attributes(self) -> bool:
        return bool(self._readers or self._aligners)

    def fitted(self, sources: Sequence[Graph], targets: Sequence[Graph]) -> "Inputs":
        """With the attributes and flows that all these graphs have, on the sources' scale."""
        fitted = self._with_attributes(sources, targets)
        if flows.Flows() not in self.features:
            return fitted
        shared = flows.shared_by([*sources, *targets])
        return replace(fitted, columns=replace(fitted.columns or Columns(0), flows=shared))

    def _with_attributes(self, sources: Sequence[Graph], targets: Sequence[Graph]) -> "Inputs":
        if not self._readers:
            return self
        graphs = [*sources, *targets]
        columns = Columns.shared_by(graphs)
        required = not all(reader.optional for reader in self._readers)
        if required and not columns.count and all(g.has_attributes for g in graphs):
            kinds = dict.fromkeys(str(Columns.shared_by([graph])) for graph in graphs)
            if len(kinds) == 1:
                raise GraphbenchError(
                    "the attributes are all ids, names or empty. Give others, or say what they "
                    "are with data.attribute_kinds."
                )
            raise GraphbenchError(
                f"one encoder cannot take both {' and '.join(list(kinds)[:2])}. Give source and "
                "target the same attributes, or use features=aligned or features=profile."
            )
        if any(reader.is_fitted for reader in self._readers):
            return replace(self, columns=columns.with_scale_of(sources))
        return replace(self, columns=columns.with_encodings_of(sources))

    def left_over(self, targets: Sequence[Graph]) -> Columns:
        """The targets' attributes and flows that the encoder lacks, if they are used anyway."""
        read, left = self.columns or Columns(0), Columns(0)
        if any(reader.optional for reader in self._readers):
            left = Columns.shared_by(targets).without(read)
        if flows.Flows() not in self.features:
            return left
        return replace(left, flows=flows.left_over(targets, read.flows))

    def unread(self, graph: Graph) -> Columns:
        """The graph's attributes that are not among these inputs."""
        if self._aligners:
            return Columns(0)
        own = Columns.shared_by([graph])
        numbers = Columns.shared_by([replace(graph, attribute_table=None)])
        return own.without(self.columns or numbers) if self._readers else own

    def union(self, graphs: Sequence[Graph], device: torch.device | None = None) -> Graph:
        """The graphs side by side, with their attributes matched by name or aligned one by one.

        Give the device here, since a union that is moved later forgets the aligned rows.
        """
        union = self._matched(graphs).to(device or graphs[0].device)
        for feature in self._aligners:
            rows = torch.cat([feature(graph.to(union.device)) for graph in graphs])
            union.cached(feature, rows.clone)
        return union

    def _matched(self, graphs: Sequence[Graph]) -> Graph:
        tables = len(graphs) > 1 and any(graph.attribute_table is not None for graph in graphs)
        differ = tables or len({graph.attribute_names for graph in graphs}) > 1
        if self.columns and self.columns.count and differ:
            graphs = [self.columns.alone_in(graph, tables) for graph in graphs]
        return Graph.union(graphs)
