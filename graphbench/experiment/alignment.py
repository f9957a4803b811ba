"""Changing to features=aligned where the graphs' attributes have nothing in common."""

from collections.abc import Sequence
from dataclasses import replace

import yaml

from graphbench.config.components import ModelSettings
from graphbench.errors import GraphbenchError
from graphbench.features import Columns
from graphbench.features.aligned import Aligned
from graphbench.features.attributes import Attributes
from graphbench.graph import Graph
from graphbench.locations import option_files


def aligned_if_needed(settings: ModelSettings, graphs: Sequence[Graph]) -> ModelSettings:
    """The settings with `aligned` in place of attributes that one encoder could not read."""
    features = dict(zip(settings.features, settings.inputs().features, strict=True))
    readers = {name: each for name, each in features.items() if isinstance(each, Attributes)}
    if not readers or Columns.shared_by(graphs).count:
        return settings
    described = [Columns.shared_by([graph]).count > 0 for graph in graphs]
    # Optional attributes that only the target has go around the encoder, and lose nothing.
    optional = all(reader.optional for reader in readers.values())
    if not (all(described) if optional else any(described)):
        return settings
    aligned = yaml.safe_load(option_files("features")["aligned"].read_bytes())
    others = {name: spec for name, spec in settings.features.items() if name not in readers}
    return replace(settings, features=aligned | others)


def refuse_aligned(settings: ModelSettings, head: str) -> None:
    if any(isinstance(feature, Aligned) for feature in settings.inputs().features):
        raise GraphbenchError(
            f"features=aligned gives each graph columns of its own, on which {head} means "
            "nothing. Use attributes that the graphs share, or structural features."
        )


def alignment_notes(settings: ModelSettings, chosen: bool) -> list[str]:
    """`chosen` says that the run changed to it by itself."""
    why = "The graphs' attributes do not match, so features=aligned is used. " if chosen else ""
    return [
        f"{why}Each graph's attributes become {feature.width} columns of its own, so vectors of "
        "different graphs cannot be compared."
        for feature in settings.inputs().features
        if isinstance(feature, Aligned)
    ]
