"""Getting an encoder for a source and a seed: from the store, or by pre-training."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import torch

from graphbench.config.components import ModelSettings
from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.experiment.checkpoint import Checkpoint, state_of
from graphbench.experiment.machine import Machine
from graphbench.experiment.seen_edges import SeenEdges
from graphbench.experiment.store import Store, code_digest, key_for
from graphbench.features import Inputs
from graphbench.files import atomic
from graphbench.graph import Graph, Rows
from graphbench.transfer import pretrain


def source_name(sources: Sequence[Network]) -> str:
    return "+".join(source.name for source in sources)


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


@dataclass
class Pretraining:
    model_settings: ModelSettings
    inputs: Inputs
    sources: Sequence[Network]
    visible: Sequence[Graph]  # the sources with held-out edges removed
    seed: int
    machine: Machine
    store: Store

    @cached_property
    def key(self) -> str:
        """Target, task, probe and transfer mode are not in it, so such jobs share one encoder."""
        content = [graph.digest for graph in self.visible]
        code = code_digest(self.model_settings.specs())
        columns = self.inputs.columns and vars(self.inputs.columns)
        return key_for(
            content, vars(self.model_settings), columns, self.seed, self.machine.key, code
        )

    @cached_property
    def checkpoint(self) -> Checkpoint:
        return (
            Checkpoint.from_bytes(self._stored) if self.model_settings.pretrains else self._train()
        )

    def save(self, path: Path) -> None:
        with atomic(path) as scratch:
            scratch.write_bytes(
                self._stored if self.model_settings.pretrains else self.checkpoint.to_bytes()
            )

    @cached_property
    def _stored(self) -> bytes:
        payload, reused = self.store.obtain("encoders", self.key, lambda: self._train().to_bytes())
        if not reused:
            self.store.discard(StoredResumePoint.KIND, self.key)
        return payload

    def _train(self) -> Checkpoint:
        device, inputs = self.machine.device, self.inputs
        width = inputs(self.visible[0].to(device)).shape[1]
        for source, each in zip(self.sources, self.visible, strict=True):
            require_width(source.name, inputs(each.to(device)), width)
        graph = inputs.union(self.visible).to(device)
        model = self.model_settings.model(width, self.seed)
        if model.encoder.trainable:
            model.encoder.check_size(graph)
        for module in filter(None, (model.encoder, model.objective)):
            module.to(device)
        curve = pretrain(
            model,
            graph,
            inputs(graph),
            self.model_settings.schedule(),
            self.seed,
            StoredResumePoint(self.store, self.key),
        )
        seen = (
            SeenEdges.of(self.sources, self.visible)
            if self.model_settings.pretrains
            else SeenEdges()
        )
        states = state_of(model.encoder), state_of(model.objective)
        name = source_name(self.sources)
        return Checkpoint(
            self.model_settings, width, self.seed, name, seen, curve, *states, inputs.columns
        )


@dataclass
class Loaded:
    """A user's checkpoint, standing in for pre-training."""

    checkpoint: Checkpoint
    machine: Machine

    @cached_property
    def key(self) -> str:
        return key_for(
            self.checkpoint.digest,
            self.machine.key,
            code_digest(self.checkpoint.model_settings.specs()),
        )
