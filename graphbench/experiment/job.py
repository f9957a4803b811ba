"""A job's settings, checked and turned into objects. Nothing is read or trained here."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from torch import Tensor

from graphbench.config.build import build, class_of
from graphbench.config.components import NO_PRETRAINING, ModelSettings, dataset_of
from graphbench.config.settings import Settings, Spec, flat_groups, within
from graphbench.data import Dataset, Network
from graphbench.data.files.annotate import NAMESPACE
from graphbench.encoders import Encoder
from graphbench.errors import GraphbenchError
from graphbench.experiment.checkpoint import Checkpoint
from graphbench.experiment.seen_edges import SeenEdges
from graphbench.features import Columns, Inputs
from graphbench.objectives.batches import Batching
from graphbench.tasks import Problem, Task
from graphbench.tasks.probes import Probe
from graphbench.training import Schedule
from graphbench.transfer import Transfer
from graphbench.transfer.direct import Direct

DEFAULT_SEEDS = 10


@dataclass
class Job:
    settings: Settings
    dataset: Dataset
    task: Task
    probe: Probe
    transfer: Transfer
    checkpoint: Checkpoint | None

    @classmethod
    def of(
        cls,
        settings: Settings,
        dataset: Dataset | None = None,
        checkpoint: Checkpoint | None = None,
    ) -> "Job":
        """The Python API hands in graphs and encoders that it holds in memory."""
        if checkpoint is None and settings.checkpoint is not None:
            checkpoint = Checkpoint.load(settings.checkpoint, settings.config_dirs)
        if checkpoint is not None:
            for key in settings.typed:
                if key.split(".")[0] in ("features", "encoder", "pretrain"):
                    raise GraphbenchError(
                        f"{key} is fixed by the checkpoint. Leave out one of the two."
                    )
            settings = replace(settings, **vars(checkpoint.model_settings))
        if "data.source" in settings.typed and "corpus" not in settings.typed:
            settings = replace(settings, corpus=None)  # what the user types wins over a recipe
        ModelSettings.of(settings).check()
        return cls(
            settings,
            dataset or dataset_of(settings),
            build("task", settings.task, Task),
            build("probe", settings.probe, Probe),
            build("transfer", settings.transfer, Transfer),
            checkpoint,
        )

    @property
    def model_settings(self) -> ModelSettings:
        return ModelSettings.of(self.settings)

    @property
    def seeds(self) -> range:
        count = self.settings.seeds or (1 if self.task.has_folds else DEFAULT_SEEDS)
        return range(self.settings.seed, self.settings.seed + count)

    @property
    def needs_sources(self) -> bool:
        return self.checkpoint is None or self.task.learns_on_source

    def sources(self, seed: int) -> list[Network]:
        if not self.needs_sources:
            return []
        if self.settings.corpus:
            from graphbench.data.mixture import mixture  # networkx is slow to import

            return [mixture()]
        return self.dataset.sources(seed)

    def networks(self, seed: int) -> list[Network]:
        """The sources and then the targets, each once."""
        return list(dict.fromkeys([*self.sources(seed), *self.dataset.targets(seed)]))

    def pose(self, target: Network, seed: int) -> Problem:
        return self.task.pose(target, seed, self.sources(seed))

    @cached_property
    def inputs(self) -> Inputs:
        """The features, with the attribute columns that the encoder reads."""
        seed = self.settings.seed
        targets = self.dataset.targets(seed)
        if self.checkpoint is not None:
            for target in targets:
                self.checkpoint.require_columns(target)
            return self.checkpoint.inputs()
        sources = [source.graph for source in self.sources(seed)]
        return self.model_settings.inputs().fitted(sources, [target.graph for target in targets])

    def joined(self, targets: Sequence[Network], rescale: bool = True) -> Columns:
        """The attributes of these targets that go around the encoder, into its output."""
        if self.checkpoint is not None and self.checkpoint.joined is not None:
            return self.checkpoint.joined
        graphs = [target.graph for target in targets]
        columns = self.inputs.left_over(graphs)
        return columns.with_scale_of(graphs) if rescale else columns

    def notes(self, networks: Sequence[Network]) -> list[str]:
        return [*self.dataset.notes_on(networks), *self.model_settings.notes()]

    def attribute_notes(self, targets: Sequence[Network], joined: Columns) -> list[str]:
        """Says so wherever attributes do not simply go into the encoder."""
        notes = []
        if joined.count:
            notes.append(f"Joined to the encoder's output, since the source has no such: {joined}.")
        for target in targets:
            unused = self.inputs.unread(target.graph).without(joined)
            if unused.count and target.namespace == NAMESPACE:
                features = "+".join(self.settings.features)
                cause = "the checkpoint" if self.checkpoint else f"features={features}"
                notes.append(f"Not used by {cause}: {unused} of {target.name}.")
        return notes

    def require_unseen(self, target: Network, hidden: Tensor) -> None:
        """Refuses to test on edges that the checkpoint, or embeddings given as attributes, saw."""
        if self.checkpoint is not None:
            self.checkpoint.require_unseen(target, hidden)
        for network in (target, *self.sources(self.settings.seed)):
            record = network.embedded_edges
            if record is None or not self.inputs.columns:
                continue
            if not record:
                raise GraphbenchError(
                    f"the attributes of {network.name} are named as graphbench's embeddings are, "
                    "and may have seen the edges that this task holds out. Leave them out, or, if "
                    "they were made without those edges, rename their columns."
                )
            if SeenEdges.from_text(record).include(target, hidden):
                raise GraphbenchError(
                    f"the attributes of {network.name} are embeddings that have seen edges that "
                    "this task holds out. Leave them out, and each seed pre-trains without those."
                )

    def check_scoring(self) -> None:
        """Refuses the combinations that cannot be scored."""
        try:
            self.transfer.check(self.task, self.probe)
        except GraphbenchError as error:
            names = (
                f"{g}={getattr(self.settings, g)['_name_']}" for g in ("task", "transfer", "probe")
            )
            raise GraphbenchError(f"{' '.join(names)}: {error}") from error
        if self.checkpoint and self.transfer.batch_norm == "source" and len(self.arms()) > 2:
            raise GraphbenchError(
                "transfer.batch_norm=source: a checkpoint holds no source statistics for the "
                "untrained control. Use controls=false or transfer.batch_norm=target."
            )

    def arms(self) -> dict[str, ModelSettings]:
        """The method and its controls by role: each is the method with one part removed."""
        method = self.model_settings
        arms = {"method": method}
        if self.settings.controls:
            if method.pretrains and class_of("encoder", method.encoder, Encoder).trainable:
                role = "untrained" if isinstance(self.transfer, Direct) else "scratch"
                arms[role] = replace(method, pretrain=NO_PRETRAINING)
            if method.encoder["_name_"] != "identity":
                identity: Spec = {
                    "_name_": "identity",
                    "_target_": "graphbench.encoders.identity.Identity",
                    "pooling": method.encoder.get("pooling", "sum"),
                }
                arms["features"] = ModelSettings(method.features, identity, NO_PRETRAINING)
        return arms

    def unused(self) -> dict[str, str]:
        """The keys that have no effect on this job, each with the reason."""
        unused = {}
        if not self.model_settings.pretrains:
            unused["pretrain."] = "pretrain=none trains nothing"
        elif not class_of("encoder", self.settings.encoder, Encoder).trainable:
            loop = (*fields(Schedule), *fields(Batching))
            unused |= {f"pretrain.{each.name}": "the encoder has no weights" for each in loop}
        if self.task.probes == "none":
            unused["probe"] = f"task={self.settings.task['_name_']} has no probe"
        # The counts baseline of task=graph always uses the probe as it is.
        if not isinstance(self.transfer, Direct) and not self.task.has_folds:
            reason = "fine-tuning trains the head on the schedule under transfer"
            unused |= {f"probe.{key}": reason for key in ("steps", "lr", "weight_decay")}
        if self.settings.task.get("split") == "public":
            reason = "the public split is fixed"
            unused |= {f"task.{key}": reason for key in ("splits", "test", "validation")}
        if self.settings.transfer.get("head") == "none":
            unused |= dict.fromkeys(
                ("transfer.normalise", "transfer.head_dropout"), "there is no head"
            )
        if not self.needs_sources:
            unused["data.source"] = "the checkpoint is already pre-trained"
        elif self.settings.corpus:
            unused["data.source"] = f"corpus={self.settings.corpus} takes its place"
        return unused

    def idle(self) -> dict[str, str]:
        """`unused`, and more keys that a user should be told have no effect."""
        model = self.model_settings.model(in_width=4, seed=0)
        idle: dict[str, str] = {}
        if model.encoder.hops is None:
            idle |= dict.fromkeys(
                ("pretrain.sampling", "transfer.sampling"), "the encoder needs whole graphs"
            )
        if self.task.batches_graphs:
            idle["transfer.sampling"] = "this task is fine-tuned on batches of whole graphs"
        if model.objective is None:
            idle["transfer.weight"] = "pretrain=none has no loss"
        elif model.objective.fixed_sample:
            reason = "the objective trains on one fixed sample"
            idle |= {f"pretrain.{each.name}": reason for each in fields(Batching)}
        return idle | self.unused()

    def describe(self, model_settings: ModelSettings) -> dict[str, Any]:
        """The flat settings that affect an arm's scores."""
        flat = flat_groups(vars(self.settings) | vars(model_settings))
        flat |= {"backend": self.settings.backend, "device": self.settings.device}
        if self.checkpoint and model_settings.pretrains:
            flat["checkpoint"] = self.settings.checkpoint
        unused = [*self.unused(), "data.target"]
        kept = {
            key: value for key, value in flat.items() if not any(within(key, u) for u in unused)
        }
        return {"probe": "none", **kept}
