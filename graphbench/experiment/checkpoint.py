"""The checkpoint: one versioned file of plain data and tensors.

Loading one runs no code from it, and builds only classes that a config file on the search path
names.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import torch
import yaml
from torch import Tensor, nn

from graphbench.config.components import ModelSettings
from graphbench.config.settings import Spec
from graphbench.data import Network
from graphbench.errors import GraphbenchError
from graphbench.experiment.archive import Archive
from graphbench.experiment.seen_edges import SeenEdges
from graphbench.features import Columns, Inputs
from graphbench.files import atomic
from graphbench.locations import option_files
from graphbench.training.loop import Curve
from graphbench.transfer import Model

ARCHIVE = Archive("checkpoint", version=2)

State = dict[str, Any]


@dataclass(frozen=True)
class Checkpoint:
    """A pre-trained encoder, as `graphbench.pretrain` returns it and `checkpoint=` takes it.

    Attributes:
        model_settings: The features, encoder and pretrain settings that it fixes.
        in_width: The number of input columns.
        seed: The seed that it was trained under.
        source: The names of the graphs that it was trained on.
        seen: A record of their edges, on which it will not be tested.
        curve: The loss of each epoch.
        encoder_state: The encoder's weights and statistics.
        objective_state: The objective's, which joint fine-tuning goes on from.
        columns: The attributes that the encoder reads, with their encoding and scale.
        joined: The attributes that join its output; None leaves that to each target.
    """

    model_settings: ModelSettings
    in_width: int
    seed: int
    source: str
    seen: SeenEdges
    curve: Curve
    encoder_state: State
    objective_state: State
    columns: Columns | None = None
    joined: Columns | None = None

    def __repr__(self) -> str:
        settings = self.model_settings
        return (
            f"Checkpoint(encoder={settings.encoder['_name_']}, "
            f"pretrain={settings.pretrain['_name_']}, features={'+'.join(settings.features)}, "
            f"source={self.source!r}, seed={self.seed})"
        )

    def inputs(self) -> Inputs:
        return replace(self.model_settings.inputs(), columns=self.columns)

    def require_columns(self, target: Network, reader: str = "checkpoint") -> None:
        for columns in filter(None, (self.columns, self.joined)):
            columns.require_in(target.graph, target.name, reader)
        self.model(torch.device("cpu")).encoder.check_edges(target.graph, target.name)

    def model(self, device: torch.device) -> Model:
        model = self.model_settings.model(self.in_width, self.seed)
        for module, state in (
            (model.encoder, self.encoder_state),
            (model.objective, self.objective_state),
        ):
            if module is not None:
                module.load_state_dict(state)
                module.to(device).eval()
        return model

    def require_unseen(self, target: Network, hidden: Tensor) -> None:
        if self.seen.include(target, hidden):
            raise GraphbenchError(
                f"by id, the checkpoint has seen edges of {target.name} that this task holds out. "
                "Leave out checkpoint=, so that each seed pre-trains without them."
            )

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.to_bytes()).hexdigest()

    def content(self) -> dict[str, Any]:
        names = [each.name for each in fields(self) if not each.name.endswith("_state")]
        about = {name: getattr(self, name) for name in names} | {"seen": self.seen.to_text()}
        return {
            "version": ARCHIVE.version,
            "about": json.dumps(about, default=vars),
            "encoder": self.encoder_state,
            "objective": self.objective_state,
        }

    @classmethod
    def from_content(cls, content: dict[str, Any]) -> Self:
        about = json.loads(content["about"])
        if content["version"] == 1:
            about["model_settings"] = about.pop("blueprint")
            about["seen"] = SeenEdges(sample=tuple(about["seen"]))
        else:
            about["seen"] = SeenEdges.from_text(about["seen"])
            about |= {k: about[k] and Columns.from_json(about[k]) for k in ("columns", "joined")}
        about["model_settings"] = ModelSettings(**about["model_settings"])
        return cls(**about, encoder_state=content["encoder"], objective_state=content["objective"])

    def to_bytes(self) -> bytes:
        return ARCHIVE.to_bytes(self.content())

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls.from_content(ARCHIVE.from_bytes(data))

    def save(self, path: str | Path) -> None:
        with atomic(Path(path)) as scratch:
            scratch.write_bytes(self.to_bytes())

    @classmethod
    def load(cls, path: str | Path, config_dirs: Iterable[str] = ()) -> Self:
        """Reads a file that may come from anyone. `config_dirs` hold the plug-ins that it needs."""
        return ARCHIVE.load(
            path,
            lambda content: cls.from_content(content).checked(tuple(config_dirs)),
            "Name a run's checkpoints/seed0.pt or encoder.pt.",
        )

    def checked(self, config_dirs: tuple[str, ...]) -> Self:
        """Itself, once it is known to name only trusted classes and to fit them."""
        groups = ("features", "encoder", "pretrain")
        require_known_classes(self.model_settings.specs(), groups, config_dirs)
        self.model_settings.inputs()
        self.model(torch.device("cpu"))
        return self


def state_of(module: nn.Module | None) -> State:
    state = {} if module is None else module.state_dict()
    return {key: v.cpu().clone() if isinstance(v, Tensor) else v for key, v in state.items()}


def _targets_in(tree: object) -> Iterator[object]:
    if isinstance(tree, dict):
        yield tree.get("_target_")
        for branch in tree.values():
            yield from _targets_in(branch)


def require_known_classes(
    specs: Iterable[Spec], groups: Iterable[str], config_dirs: tuple[str, ...]
) -> None:
    """A file may name only those that an option of these groups names."""
    paths = [path for group in groups for path in option_files(group, config_dirs).values()]
    allowed = [None, *(t for path in paths for t in _targets_in(yaml.safe_load(path.read_bytes())))]
    for spec in specs:
        if spec["_target_"] not in allowed:
            raise GraphbenchError(
                f"it needs the plug-in {spec['_target_']!r}. If you have it and trust it, "
                "give its folder with --config-dir."
            )
