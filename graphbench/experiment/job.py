"""A job's settings, checked and turned into objects. Nothing is trained here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import torch

from graphbench.config.build import build
from graphbench.config.components import NO_PRETRAINING, ModelSettings, transfer_of
from graphbench.config.data import dataset_of
from graphbench.config.settings import Settings, Spec, flat_groups, within
from graphbench.data import Dataset, Network
from graphbench.encoders.identity import Identity
from graphbench.errors import GraphbenchError
from graphbench.experiment.alignment import aligned_if_needed, refuse_aligned
from graphbench.experiment.checkpoint import Checkpoint
from graphbench.experiment.defaults import direct_like, with_serving_defaults
from graphbench.experiment.machine import device_of, is_large
from graphbench.experiment.store import Store
from graphbench.features import Columns, Inputs
from graphbench.objectives.supervised import Supervised
from graphbench.tasks import Problem, Task
from graphbench.tasks.items import Level
from graphbench.tasks.overlap import shared_keys
from graphbench.tasks.probes import Probe
from graphbench.tasks.source_labels import level_of
from graphbench.transfer import Model, Transfer
from graphbench.transfer.blend.mode import Blend
from graphbench.transfer.supervision import check_supervision

DEFAULT_SEEDS, SEEDS_IF_LARGE = 10, 2
METHOD = "method"  # the role of the arm that the controls are compared with
FEATURES = "features"


@dataclass
class Job:
    settings: Settings
    dataset: Dataset
    task: Task
    probe: Probe
    transfer: Transfer
    model: Model  # never trained: it is asked only what its parts need and ignore
    checkpoint: Checkpoint | None
    # The last seed's problems, since holding out edges takes seconds on a large graph.
    _posed: dict[int, dict[Network, Problem]] = field(default_factory=dict, init=False, repr=False)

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
        settings = with_serving_defaults(settings)
        model = ModelSettings.of(settings).checked_model()
        return cls(
            settings,
            dataset or dataset_of(settings),
            build("task", settings.task, Task),
            build("probe", settings.probe, Probe),
            transfer_of(settings.transfer),
            model,
            checkpoint,
        )

    @cached_property
    def model_settings(self) -> ModelSettings:
        """Asking may read the data, since attributes that do not match are aligned by default."""
        settings = self.settings
        given = ModelSettings.of(settings)
        typed = any(within(key, "features") for key in settings.typed)
        # A head that is to mean the same on another graph cannot read aligned columns.
        carried = self.transfer.uses_source_head or settings.command["_name_"] == "predict"
        if typed or self.checkpoint or carried:
            return given
        return aligned_if_needed(given, [each.graph for each in self.networks(settings.seed)])

    @property
    def store(self) -> Store:
        return Store(self.settings.store)

    @property
    def device(self) -> torch.device:
        """Asked for only by what computes, so a node without the GPU can still read the store."""
        return device_of(self.settings)

    @property
    def has_folds(self) -> bool:
        task, seed = self.task, self.settings.seed
        return task.has_folds and all(
            task.cross_validates(target) and not self.shares_items(target, seed)
            for target in self.dataset.targets(seed)
        )

    @property
    def blends(self) -> bool:
        return isinstance(self.transfer, Blend)

    @property
    def is_supervised(self) -> bool:
        return isinstance(self.model.objective, Supervised)

    @property
    def source_level(self) -> Level:
        """Whether pre-training learns the labels of the sources' nodes or of their graphs."""
        return level_of(self.sources(self.settings.seed), self.task.has_folds)

    def shares_items(self, target: Network, seed: int) -> bool:
        """Whether pre-training would learn labels of the target's own nodes or graphs."""
        return self.is_supervised and any(
            shared_keys(source, target, self.source_level) for source in self.sources(seed)
        )

    @property
    def seeds(self) -> range:
        first, count = self.settings.seed, self.settings.seeds
        if count is None:
            large = is_large(each.graph for each in self.networks(first))
            count = 1 if self.has_folds else SEEDS_IF_LARGE if large else DEFAULT_SEEDS
        return range(first, first + count)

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
        if seed not in self._posed:
            self._posed = {seed: {}}
        if target not in self._posed[seed]:
            self._posed[seed][target] = self._pose(target, seed)
        return self._posed[seed][target]

    def _pose(self, target: Network, seed: int) -> Problem:
        problem = self.task.pose(target, seed, self.sources(seed))
        leaks = self.shares_items(target, seed) and problem.withheld(self.source_level) is not None
        return problem.with_one_split() if leaks else problem

    @cached_property
    def inputs(self) -> Inputs:
        """The features, with the attribute columns that the encoder reads."""
        seed = self.settings.seed
        targets = self.dataset.targets(seed)
        if self.checkpoint is not None:
            for target in targets:
                self.checkpoint.require_columns(target)
            return self.checkpoint.inputs()
        for target in targets:
            self.model.encoder.check_edges(target.graph, target.name)
        sources = [source.graph for source in self.sources(seed)]
        return self.model_settings.inputs().fitted(sources, [target.graph for target in targets])

    def joined(self, targets: Sequence[Network], rescale: bool = True) -> Columns:
        """The attributes of these targets that go around the encoder, into its output."""
        if self.checkpoint is not None and self.checkpoint.joined is not None:
            return self.checkpoint.joined
        graphs = [target.graph for target in targets]
        columns = self.inputs.left_over(graphs)
        return columns.with_scale_of(graphs) if rescale else columns

    def check_scoring(self) -> None:
        """Refuses the combinations that cannot be scored."""
        try:
            self.transfer.check(self.task, self.probe)
        except GraphbenchError as error:
            names = (
                f"{g}={getattr(self.settings, g)['_name_']}" for g in ("task", "transfer", "probe")
            )
            raise GraphbenchError(f"{' '.join(names)}: {error}") from error
        check_supervision(self.model, self.transfer, self.checkpoint is not None)
        if self.transfer.uses_source_head:
            refuse_aligned(self.model_settings, "the source's head")
        untrained = self.checkpoint and self.transfer.control in self.arms() and not self.blends
        if untrained and self.transfer.batch_norm == "source":
            raise GraphbenchError(
                "transfer.batch_norm=source: a checkpoint holds no source statistics for the "
                "untrained control. Use controls=false or transfer.batch_norm=target."
            )
        if self.settings.tune and not self.task.has_loss:
            raise GraphbenchError("tune: this task has no validation data to choose on.")
        if self.settings.tune and self.settings.task.get("evaluate_on") == "validation":
            raise GraphbenchError(
                "tune chooses on the validation items, so they cannot be scored too. "
                "Leave out task.evaluate_on."
            )

    def arms(self) -> dict[str, ModelSettings]:
        """The method and its controls by role: each is the method with one part removed."""
        method, encoder = self.model_settings, self.model.encoder
        arms = {METHOD: method}
        if not self.transfer.uses_target_labels:
            return arms
        if not self.settings.controls:
            return arms
        identity: Spec = {
            "_name_": "identity",
            "_target_": f"{Identity.__module__}.{Identity.__name__}",
            "pooling": method.encoder.get("pooling", "sum"),
        }
        alone, encodes = (
            replace(method, encoder=identity, pretrain=NO_PRETRAINING),
            not isinstance(encoder, Identity),
        )
        if self.blends and (encodes or method.pretrains):
            arms[self.transfer.control] = alone
        elif method.pretrains and (encoder.trainable or self.is_supervised):
            arms[self.transfer.control] = replace(method, pretrain=NO_PRETRAINING)
        if encodes or self.blends:
            arms[FEATURES] = alone
        return arms

    def transfer_spec(self, role: str) -> Spec:
        """Beside a blend, which sees the whole target anyway, the features get the probe."""
        spec = self.settings.transfer
        return direct_like(spec) if self.blends and role == FEATURES else spec

    def unused(self) -> dict[str, str]:
        """The keys that have no effect on the method, each with the reason."""
        unused = self.model.unused() | self._unused_by(METHOD)
        if self.blends and isinstance(self.model.encoder, Identity) and not self.is_supervised:
            unused["features"] = "they feed an encoder. transfer.views says what the blend sees"
        return unused

    def _unused_by(self, role: str) -> dict[str, str]:
        transfer = transfer_of(self.transfer_spec(role))
        unused = transfer.unused(self.task, self.probe) | self.task.unused()
        if not self.is_supervised or self.checkpoint:
            unused["data.source_labels"] = "only a fresh pretrain=supervised learns from them"
        if not self.needs_sources:
            unused["data.source"] = "the checkpoint is already pre-trained"
        elif self.settings.corpus:
            unused["data.source"] = f"corpus={self.settings.corpus} takes its place"
        return unused

    def describe(self, role: str) -> dict[str, Any]:
        """The flat settings that affect an arm's or a baseline's scores."""
        baseline = ModelSettings({"none": {}}, {"_name_": role}, NO_PRETRAINING)
        arm = self.arms().get(role, baseline)
        flat = flat_groups(vars(self.settings) | vars(arm) | {"transfer": self.transfer_spec(role)})
        flat |= {"backend": self.settings.backend, "device": self.settings.device}
        if self.checkpoint and arm.pretrains:
            flat["checkpoint"] = self.settings.checkpoint
        # Only the method has keys under pretrain, and the controls may use its other idle ones.
        unused = [key for key in self.model.unused() if key.startswith("pretrain.")]
        unused += [*self._unused_by(role), "data.target"]
        kept = {key: v for key, v in flat.items() if not any(within(key, u) for u in unused)}
        names = [source.name for source in self.sources(self.settings.seed)]
        source = self.checkpoint.source if self.checkpoint else "+".join(names)
        return {"probe": "none", **kept, "source": source}
