"""All that supervised pre-training may see of the sources' labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import pandas as pd
import torch
from torch import Tensor

from graphbench.data import Labels, Network
from graphbench.data.network import UNLABELLED
from graphbench.errors import GraphbenchError
from graphbench.features import Inputs
from graphbench.graph import Graph
from graphbench.graph.graph import digest_of
from graphbench.tasks.base import Problem
from graphbench.tasks.items import Level, anchors_of
from graphbench.tasks.labelled import Labelled
from graphbench.tasks.overlap import shared_keys
from graphbench.tasks.splits import Split
from graphbench.tasks.trial import Trial

GRAPHS_A_STEP = 128


def level_of(sources: Sequence[Network], prefer_graphs: bool) -> Level:
    of_nodes, of_graphs = (all(s.labels_at(at) for s in sources) for at in ("nodes", "graphs"))
    return "graphs" if of_graphs and (prefer_graphs or not of_nodes) else "nodes"


def without(labels: Labels, items: Tensor) -> Labels:
    values = labels.values.clone()
    values[items] = UNLABELLED if labels.kind == "classes" else torch.nan
    return replace(labels, values=values)


@dataclass(frozen=True)
class SourceLabels:
    graphs: Sequence[Graph]
    labels: Labels  # of their items, one graph after another
    level: Level

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @classmethod
    def of(
        cls, sources: Sequence[Network], level: Level, posed: tuple[Network, Problem] | None = None
    ) -> Self:
        """With a target and its problem, less the labels and edges that the problem withholds."""
        found = [_visible(source, level, posed) for source in sources]
        names = " and ".join(source.name for source in sources)
        if len({each.kind for each in found}) > 1:
            raise GraphbenchError(
                f"{names} have labels of different kinds. Use sources with one kind of label."
            )
        labels, graphs = _joined(found), [source.graph for source in sources]
        known = labels.values[labels.labelled]
        if len(known[~known.isnan()].unique()) < 2:
            if posed is not None:
                cls.of(sources, level)  # which raises if the source itself is at fault
                raise GraphbenchError(
                    f"{names} has too few labels besides those that {posed[0].name} is tested on. "
                    "Use another data.source or a lower task.test. If equal ids are different "
                    "nodes in the two, rename them."
                )
            raise GraphbenchError(f"{names}: every label is the same, so nothing can be learned.")
        return cls(list(map(posed[1].visible, sources)) if posed else graphs, labels, level)

    @property
    def digest(self) -> str:
        labels = self.labels
        return digest_of(labels.values, repr((labels.classes, labels.kind, self.level)))

    def trial(self, inputs: Inputs, device: torch.device) -> Trial:
        """Training on every label."""
        graph, items = inputs.union(self.graphs, device), self.labels.labelled
        anchors = anchors_of(graph, self.level)
        size = GRAPHS_A_STEP if graph.num_members > GRAPHS_A_STEP else None
        splits, typical = [Split(items, items[:0], items[:0])], self.labels.values[items]
        problem = Labelled(graph, self.level, anchors, self.labels, splits, 0, typical, size)
        return problem.to(device).trials(inputs)[0]


def _visible(source: Network, level: Level, posed: tuple[Network, Problem] | None) -> Labels:
    if (labels := source.labels_at(level)) is None:
        raise GraphbenchError(
            source.unread_labels
            or f"the source {source.name} has no labels to learn from. With data=file, give "
            "data.source_labels=FILE; otherwise name a labelled graph as data.source."
        )
    if posed is None or (withheld := posed[1].withheld(level)) is None:
        return labels
    if (keys := shared_keys(source, posed[0], level)) is None:
        return labels
    return without(labels, torch.from_numpy(pd.Index(keys[0]).isin(keys[1][withheld.numpy()])))


def _joined(parts: Sequence[Labels]) -> Labels:
    """Classes, and each of several labels, are matched by name."""
    names = tuple(dict.fromkeys(name for part in parts for name in part.classes))
    names = parts[0].classes if parts[0].kind == "numbers" else names
    return Labels(
        torch.cat([part.in_terms_of(names).values for part in parts]), names, parts[0].kind
    )
