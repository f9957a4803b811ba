"""Getting an encoder for a source and a seed: from the store, or by pre-training."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import torch

from graphbench.config.components import ModelSettings
from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.experiment.checkpoint import Checkpoint, state_of
from graphbench.experiment.job import METHOD, Job
from graphbench.experiment.seen_edges import SeenEdges
from graphbench.experiment.store import Store, code_digest, key_for
from graphbench.graph import Graph, Rows
from graphbench.tasks import Problem
from graphbench.tasks.source_labels import SourceLabels
from graphbench.transfer.pretraining import pretrain, pretrain_on_labels


def require_width(name: str, x: Rows, width: int) -> None:
    if x.shape[1] != width:
        raise GraphbenchError(
            f"the inputs of {name} are {x.shape[1]} wide, but the source's are {width}, and one "
            "encoder cannot take both. Use structural features, such as features=profile, or give "
            "both graphs the same attributes."
        )


@dataclass(frozen=True)
class StoredResumePoint:
    KIND = "unfinished"

    store: Store
    key: str

    def load(self) -> dict[str, Any] | None:
        payload = self.store.read(self.KIND, self.key)
        return (
            None if payload is None else torch.load(io.BytesIO(payload), "cpu", weights_only=True)
        )

    def save(self, state: dict[str, Any]) -> None:
        buffer = io.BytesIO()
        torch.save(state, buffer)
        self.store.write(self.KIND, self.key, buffer.getvalue())


@dataclass(frozen=True)
class Pretraining:
    """A description of one encoder to train. `Encoders.get` does the training."""

    job: Job
    model_settings: ModelSettings
    sources: Sequence[Network]
    visible: Sequence[Graph]  # the sources with held-out edges removed
    seed: int
    given: Checkpoint | None = None  # a user's checkpoint, which takes the training's place
    posed: tuple[Network, Problem] | None = None  # whose withheld labels it must not see

    @classmethod
    def for_arm(cls, job: Job, role: str, target: Network, problem: Problem) -> Self:
        # Beside a checkpoint there is no source, and a control needs only the inputs' width.
        sources = [Network("", problem.graph)] if job.checkpoint else job.sources(problem.seed)
        visible = [problem.visible(source) for source in sources]
        given = job.checkpoint if role == METHOD else None
        return cls(job, job.arms()[role], sources, visible, problem.seed, given, (target, problem))

    @cached_property
    def labels(self) -> SourceLabels | None:
        if self.given or not (self.job.is_supervised and self.model_settings.pretrains):
            return None
        return SourceLabels.of(self.sources, self.job.source_level, self.posed)

    @property
    def kind(self) -> str:
        return "encoders" if self.model_settings.pretrains else "untrained"

    @cached_property
    def key(self) -> str:
        """Target, task, probe and transfer mode are not in it, so such jobs share one encoder.

        Device and threads count as they were given. What `auto` comes to differs between a
        cluster's login node and its jobs, which must agree.
        """
        settings, columns = self.job.settings, self.job.inputs.columns
        graphs = self.given.digest if self.given else [graph.digest for graph in self.visible]
        graphs = [*graphs, self.labels.digest] if self.labels else graphs
        where = settings.device, settings.backend, settings.threads
        code = code_digest(self.model_settings.specs())
        return key_for(
            graphs, vars(self.model_settings), columns and vars(columns), self.seed, where, code
        )


class Encoders:
    """Trains each encoder at most once: it remembers them, and so does the store."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._by_key: dict[str, Checkpoint] = {}

    def get(self, pretraining: Pretraining) -> Checkpoint:
        if pretraining.given is not None:
            return pretraining.given
        if (key := pretraining.key) not in self._by_key:
            store = self.job.store
            with store.entry(pretraining.kind, key) as entry:
                if entry.payload is None:
                    entry.write(self._train(pretraining).to_bytes())
                    store.discard(StoredResumePoint.KIND, key)
            assert entry.payload is not None
            self._by_key[key] = Checkpoint.from_bytes(entry.payload)
        return self._by_key[key]

    def _train(self, pretraining: Pretraining) -> Checkpoint:
        settings, seed = pretraining.model_settings, pretraining.seed
        sources, visible = pretraining.sources, pretraining.visible
        device, inputs = self.job.device, self.job.inputs
        width = inputs(visible[0].to(device)).shape[1]
        for source, each in zip(sources, visible, strict=True):
            require_width(source.name, inputs(each.to(device)), width)
        graph = inputs.union(visible, device)
        model = settings.model(width, seed)
        if model.encoder.trainable:
            model.encoder.check_size(graph)
        for module in filter(None, (model.encoder, model.objective)):
            module.to(device)
        resume_point = StoredResumePoint(self.job.store, pretraining.key)
        schedule, model.source = settings.schedule(), pretraining.labels
        if model.source is None:
            curve = pretrain(model, graph, inputs(graph), schedule, seed, resume_point)
        else:
            curve = pretrain_on_labels(model, graph, inputs, schedule, seed, resume_point)
        seen = SeenEdges.of(sources, visible) if settings.pretrains else SeenEdges()
        states = state_of(model.encoder), state_of(model.objective)
        name = "+".join(source.name for source in sources)
        return Checkpoint(settings, width, seed, name, seen, curve, *states, inputs.columns)
