"""The public Python interface. The command line is a thin layer over the same code.

Settings are the command line's: strings such as "encoder.width=64", or keywords such as
`pretrain="dgi"`. Nothing is written unless `store=` names a folder or a checkpoint is saved.
"""

import os
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from graphbench.config.build import build_from_fields, checked
from graphbench.config.common import check_common
from graphbench.config.compose import Composer, as_override
from graphbench.config.settings import EMBEDDING_KEYS, key_of, no_effect, uses_only
from graphbench.data import Dataset, Network
from graphbench.data.files import read_networks
from graphbench.data.memory import InMemory, to_network
from graphbench.data.named import read_named
from graphbench.data.published import published
from graphbench.encoders import Encoder, Stack
from graphbench.errors import GraphbenchError
from graphbench.experiment import embedding
from graphbench.experiment import run as running
from graphbench.experiment.checkpoint import Checkpoint
from graphbench.experiment.contracts import check_encoder, check_objective
from graphbench.experiment.job import Job
from graphbench.experiment.machine import device_of
from graphbench.experiment.prediction.run import Predicting
from graphbench.features import Feature
from graphbench.graph import Graph
from graphbench.locations import use_config_dirs
from graphbench.objectives import Batch, Objective
from graphbench.objectives.augmentations import drop_edges, mask_columns, mask_nodes, remove_edges
from graphbench.report.results import long_form
from graphbench.tasks.heads import Head
from graphbench.tasks.probes import Probe

__all__ = [
    "Batch",
    "Checkpoint",
    "Dataset",
    "Encoder",
    "Feature",
    "Graph",
    "GraphbenchError",
    "Head",
    "Network",
    "Objective",
    "Probe",
    "Stack",
    "check_encoder",
    "check_objective",
    "drop_edges",
    "embed",
    "evaluate",
    "load",
    "mask_columns",
    "mask_nodes",
    "predict",
    "pretrain",
    "remove_edges",
    "run",
]

# A path, a Network, a networkx graph, a DGLGraph, a PyTorch Geometric Data, a scipy sparse matrix
# or a DataFrame of edges; or a list of these.
GraphLike = Any
Saved = Checkpoint | str | os.PathLike[str]


def load(graph: GraphLike, **options: Any) -> Network:
    """Reads a file or a published network such as "cora", or converts a graph in memory.

    The options include `labels` and `attributes`. For a file they are the keys of `data=file`. In
    memory they are given by node id (a dict, Series or DataFrame), as an array in the graph's own
    node order, or as names of node attributes.
    """
    if isinstance(graph, Network):
        if options:
            raise GraphbenchError(
                f"{graph.name} is loaded already. Give {', '.join(options)} to load()."
            )
        return graph
    if not isinstance(graph, str | os.PathLike):
        return to_network(graph, **options)
    networks = _read(graph, **options)
    if len(networks) > 1:
        raise GraphbenchError(
            f"{graph} holds {len(networks)} graphs. Load one file, or pass collection=True."
        )
    return networks[0]


def pretrain(source: GraphLike, /, *overrides: str, **settings: Any) -> Checkpoint:
    """Trains an encoder. `.save(path)` writes it for `checkpoint=`.

    Only `pretrain="supervised"` uses labels, which `load` gives to the source.
    """
    sources = _networks(source, "source")
    job = _job(("corpus=null", *overrides), settings, InMemory(sources, sources), command="embed")
    return embedding.pretrained(job, sources)


def embed(
    target: GraphLike,
    /,
    *overrides: str,
    checkpoint: Saved | None = None,
    level: embedding.Level = "nodes",
    **settings: Any,
) -> pd.DataFrame:
    """A text column `node` (or `graph`), then one column a dimension.

    Without a checkpoint, it pre-trains on the target itself.
    """
    if level not in ("nodes", "graphs"):
        raise GraphbenchError(f"level={level!r}: choose nodes or graphs.")
    targets = _networks(target, "target")
    job = _job(overrides, settings, InMemory(targets, targets), checkpoint, command="embed")
    embedding.check_embedding(job)
    trained = embedding.pretrained(job, targets)
    embeddings = [embedding.embed(job, trained, each, level) for each in targets]
    return embedding.joined_frame(embeddings, trained)


def evaluate(
    target: GraphLike,
    /,
    *overrides: str,
    labels: Any = None,
    source: GraphLike = None,
    source_labels: Any = None,
    checkpoint: Saved | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """Scores a checkpoint, or pre-training on `source` (by default the target), with its controls.

    Returns the rows of results.csv.
    """
    targets = _networks(target, "target", **({} if labels is None else {"labels": labels}))
    sources = _sources(source, labels=source_labels)
    overrides = ("corpus=null", *overrides) if sources else overrides
    job = _job(overrides, settings, InMemory(sources or targets, targets), checkpoint)
    if source_labels is not None and not job.is_supervised:
        warnings.warn("source_labels has no effect without pretrain='supervised'.", stacklevel=2)
    if source is not None and not job.needs_sources:
        raise GraphbenchError("the checkpoint is already pre-trained. Leave out it or the source.")
    return _scores(job)


def predict(
    target: GraphLike,
    /,
    *overrides: str,
    labels: Any = None,
    attributes: Any = None,
    source: GraphLike = None,
    source_labels: Any = None,
    source_attributes: Any = None,
    model: str | os.PathLike[str] | None = None,
    save: str | os.PathLike[str] | None = None,
    checkpoint: Saved | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """A row for each node (or graph): `known`, `prediction`, and `p_CLASS` for each class.

    It learns from the labels and writes the model to `save`, or applies the saved `model`. The
    frame's `attrs` hold `quality`, the rows of quality.csv, and `notes`. With a labelled `source`,
    the target may have few labels or none.
    """
    given = {"labels": labels, "attributes": attributes}
    targets = _networks(target, "target", **{k: v for k, v in given.items() if v is not None})
    settings |= {} if model is None else {"model": os.fspath(model)}
    sources = _sources(source, labels=source_labels, attributes=source_attributes)
    if sources and (model is not None or checkpoint is not None):
        raise GraphbenchError("a saved model or checkpoint needs no source. Leave out one of them.")
    data = InMemory(sources or targets, targets)
    job = _job(overrides, settings, data, checkpoint, command="predict")
    found = _predicting(job)(job)
    if save is not None:
        found.model.save(Path(save))
    found.frame.attrs.update(quality=list(map(vars, found.scores)), notes=found.notes)
    return found.frame


def _sources(source: GraphLike, **options: Any) -> list[Network]:
    given = {key: value for key, value in options.items() if value is not None}
    if source is None and given:
        raise GraphbenchError(f"source_{next(iter(given))} needs a source. Give source=.")
    return [] if source is None else _networks(source, "source", **given)


def _predicting(job: Job) -> Predicting:
    return build_from_fields("", job.settings.command, Predicting)


def run(*overrides: str, checkpoint: Saved | None = None, **settings: Any) -> pd.DataFrame:
    """One job exactly as the command line runs it. Returns the rows of results.csv."""
    return _scores(_job(overrides, settings, None, checkpoint))


def _scores(job: Job) -> pd.DataFrame:
    job.check_scoring()
    outcome, _ = running.run(job)
    frame = long_form([outcome])
    frame.attrs["notes"] = outcome.notes
    return frame


def _read(path: str | os.PathLike[str], **options: Any) -> list[Network]:
    """A file or folder of that name comes before a published network."""
    folder = options.pop("config_dir", None)
    use_config_dirs((str(folder),) if folder else ())
    may_be_name = isinstance(path, str) and not Path(path).exists()
    if may_be_name and str(path).lower() in map(str.lower, published()):
        return [read_named(str(path), **options)]
    return read_networks(Path(path), **options)


def _networks(graphs: GraphLike, role: str, **options: Any) -> list[Network]:
    several = isinstance(graphs, list | tuple)
    found = []
    for index, graph in enumerate(graphs if several else [graphs]):
        if isinstance(graph, str | os.PathLike):
            found += _read(graph, **options)
        elif isinstance(graph, Network):
            found.append(load(graph, **options))
        else:
            found.append(to_network(graph, name=f"{role}{index}" if several else role, **options))
    if not found:
        raise GraphbenchError(f"the list of {role} graphs is empty.")
    # Results are keyed by name, so equal names would be taken for one graph.
    names = [network.name for network in found]
    return [
        each if names.count(each.name) == 1 else replace(each, name=f"{each.name}{index}")
        for index, each in enumerate(found)
    ]


def _job(
    overrides: Sequence[str],
    keywords: dict[str, Any],
    data: InMemory | None,
    checkpoint: Saved | None = None,
    command: Literal["run", "embed", "predict"] = "run",
) -> Job:
    config_dir = keywords.pop("config_dir", None)
    if isinstance(checkpoint, str | os.PathLike):
        keywords["checkpoint"], checkpoint = checkpoint, None
    typed = [*overrides, *(as_override(key, value) for key, value in keywords.items())]
    for key in map(key_of, typed):
        if key in ("out", "command", "dry_run", "tensorboard", "tune", "format") or (
            data and key.split(".")[0] == "data"
        ):
            raise GraphbenchError(f"{key} has no meaning in this function. Leave it out.")
    defaults = {"store": "store=null", **({"data": "data=file"} if data else {})}
    if command == "predict":
        defaults["command"] = "command=predict"
    if command == "embed":
        defaults["transfer.batch_norm"] = (
            "transfer.batch_norm=source"  # as the command embed has it
        )
    given = [default for key, default in defaults.items() if key not in map(key_of, typed)]
    settings = Composer([config_dir] if config_dir else []).settings([*given, *typed])
    own = [*Predicting.__dataclass_fields__, "format"] if command == "predict" else []
    others = {key: value for key, value in settings.command.items() if key not in own}
    checked("", others, object, also_known=settings.as_config())
    check_common(settings)
    device_of(settings)
    job = Job.of(settings, data, checkpoint)
    idle = uses_only("embedding", *EMBEDDING_KEYS) if command == "embed" else {}
    idle |= _predicting(job).check(job) if command == "predict" else {}
    for message in no_effect(replace(settings, overrides=tuple(typed)), [job.unused() | idle]):
        warnings.warn(message, stacklevel=3)
    return job
