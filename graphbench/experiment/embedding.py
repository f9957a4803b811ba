"""Pre-training and embedding with no task, and so with no labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
import torch

from graphbench.data import Network
from graphbench.data.files.tables.raw_table import SEEN_EDGES
from graphbench.errors import GraphbenchError
from graphbench.experiment.checkpoint import Checkpoint
from graphbench.experiment.job import Job
from graphbench.experiment.machine import machine_for
from graphbench.experiment.pretrained import Encoders, Pretraining, require_width
from graphbench.experiment.seen_edges import SeenEdges
from graphbench.similarity.nearest import nearest
from graphbench.transfer.direct import Direct

Level = Literal["nodes", "graphs"]


@dataclass(frozen=True)
class Embedding:
    network: Network
    level: Level
    vectors: np.ndarray

    @property
    def key(self) -> str:
        return "node" if self.level == "nodes" else "graph"

    @property
    def names(self) -> np.ndarray:
        if self.level == "nodes":
            return self.network.graph.names
        return np.array(member_names(self.network), dtype=object)

    def frame(self) -> pd.DataFrame:
        """The names as text, then one column a dimension. A collection's nodes name their graph."""
        frame = pd.DataFrame(self.vectors, copy=False).add_prefix("d")
        graph = self.network.graph
        if self.level == "nodes" and graph.num_members > 1:
            members = np.array(member_names(self.network), dtype=object)[graph.member_of.numpy()]
            frame.insert(0, "graph", pd.Series(members, dtype="string"))
        frame.insert(0, self.key, pd.Series(self.names, dtype="string"))
        return frame


def member_names(network: Network) -> tuple[str, ...]:
    count = network.graph.num_members
    return network.member_names or (
        (network.name,) if count == 1 else tuple(map(str, range(count)))
    )


def pretrained(job: Job, targets: Sequence[Network]) -> Checkpoint:
    """The job's checkpoint, or an encoder trained on its whole sources under its first seed.

    A given checkpoint takes no scale from the targets, so that its vectors stay comparable.
    """
    for target in targets:
        job.model.encoder.check_size(target.graph)
        if job.checkpoint is not None:
            job.checkpoint.require_columns(target)
    joined = job.joined(targets, rescale=job.checkpoint is None)
    if job.checkpoint is not None:
        return replace(job.checkpoint, joined=joined)
    seed = job.settings.seed
    sources = job.sources(seed)
    graphs = [source.graph for source in sources]
    with machine_for(job.settings, graphs):
        checkpoint = Encoders(job).get(Pretraining(job, job.model_settings, sources, graphs, seed))
    has_attributes = any(target.graph.has_attributes for target in targets)
    return replace(checkpoint, joined=joined) if has_attributes or joined.flows else checkpoint


def check_embedding(job: Job) -> Direct:
    if not isinstance(job.transfer, Direct):
        raise GraphbenchError(
            "embedding uses no labels, so it cannot fine-tune. Use transfer=direct."
        )
    if job.blends and "transfer" in job.settings.typed:
        raise GraphbenchError("embedding uses no labels, so it cannot blend. Use transfer=direct.")
    return job.transfer


def embed(job: Job, checkpoint: Checkpoint, target: Network, level: Level) -> Embedding:
    with machine_for(job.settings, [target.graph]), torch.no_grad():
        graph = target.graph.to(job.device)
        x = checkpoint.inputs()(graph)
        require_width(target.name, x, checkpoint.in_width)
        model = replace(checkpoint.model(job.device), joined=checkpoint.joined)
        encoder = check_embedding(job).frozen(model)
        vectors = encoder.nodes(graph, x) if level == "nodes" else encoder.graphs(graph, x)
    return Embedding(target, level, vectors.float().cpu().numpy())


def joined_frame(embeddings: Sequence[Embedding], checkpoint: Checkpoint) -> pd.DataFrame:
    """Several targets' rows in one frame, where a column `target` tells their nodes apart.

    Its `attrs` record the edges behind the vectors, so that no link task is scored on those.
    """
    frames = [each.frame() for each in embeddings]
    if len(frames) > 1:
        for frame, each in zip(frames, embeddings, strict=True):
            frame.insert(1, "target", pd.Series(each.network.name, frame.index, dtype="string"))
        frames = [pd.concat(frames, ignore_index=True)]
    networks = [each.network for each in embeddings]
    seen = checkpoint.seen | SeenEdges.of(networks, [network.graph for network in networks])
    frames[0].attrs[SEEN_EDGES] = seen.to_text()
    return frames[0]


def neighbours_frame(embeddings: pd.DataFrame, count: int) -> pd.DataFrame:
    """For each row of a frame of embeddings, its most similar rows, of any target."""
    distances, found = nearest(embeddings.select_dtypes("number").to_numpy(), count)
    keys = embeddings.select_dtypes("string")
    own, others = (
        keys.iloc[rows].reset_index(drop=True)
        for rows in (np.arange(len(keys)).repeat(found.shape[1]), found.ravel())
    )
    others.columns = pd.Index(["neighbour", *(f"neighbour_{key}" for key in keys.columns[1:])])
    ranks = np.tile(np.arange(found.shape[1]) + 1, len(keys))
    frame = own.join(others).assign(rank=ranks, distance=distances.ravel())
    frame.attrs = {}
    return frame
