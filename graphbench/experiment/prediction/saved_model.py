"""A fitted model as one versioned file of plain data and tensors."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import torch
from torch import Tensor

from graphbench.encoders import Encoder
from graphbench.encoders.frozen import Frozen
from graphbench.encoders.joined import Joined
from graphbench.encoders.norm import BatchNorm
from graphbench.experiment.archive import Archive
from graphbench.experiment.checkpoint import Checkpoint, state_of
from graphbench.experiment.prediction.saved_blend import SavedBlend
from graphbench.files import atomic
from graphbench.graph import Graph
from graphbench.report.quality import Quality
from graphbench.tasks import Predictor
from graphbench.tasks.heads import Head
from graphbench.tasks.items import Level
from graphbench.transfer.blend.scene import Transferred
from graphbench.transfer.carrying.carried import Reader
from graphbench.transfer.carrying.carrier import Carrier

ARCHIVE = Archive("model", version=1)

Kind = Literal["classes", "numbers", "multi", "positives", "links"]


@dataclass(frozen=True)
class SavedModel:
    kind: Kind
    names: tuple[str, ...]  # of the head's outputs
    directed: bool  # whether the graph that it learned on was
    head: Head
    level: Level = "pairs"
    # A model of links has neither of these, since its head reads counts of paths.
    encoder: Encoder | None = None
    checkpoint: Checkpoint | None = None  # which says how to build the encoder and its inputs
    blend: SavedBlend | None = None  # whose scores the head reads, in place of the encoder's rows
    quality: list[Quality] = field(default_factory=list)  # on the graph that it learned on

    def scores(self, graph: Graph) -> Tensor:
        """A row for each node or member graph."""
        assert self.checkpoint is not None
        assert self.encoder is not None
        inputs, encoder = self.checkpoint.inputs(), self.encoder.to(graph.device)
        plain = encoder.encoder if isinstance(encoder, Frozen) else encoder
        if self.blend is not None:
            model = self.checkpoint.model(graph.device)
            if _is_fixed(plain):
                model.deployed().fix_statistics()
            given = Transferred(model, inputs, graph, self.names)
            return self.head(self.blend.scores(given, self.level))
        if isinstance(self.head, Carrier):
            return Reader(inputs, plain, self.level).predictor(self.head)(graph)
        return Predictor(inputs, encoder, self.head, self.level)(graph)

    def save(self, path: str | Path) -> None:
        content: dict[str, Any] = {
            "kind": self.kind,
            "names": list(self.names),
            "directed": self.directed,
            "head": self.head.state(),
            "level": self.level,
            "blend": self.blend and self.blend.state(),
            "quality": json.dumps(list(map(vars, self.quality))),
        }
        if self.checkpoint is not None and (encoder := self.encoder) is not None:
            encoder = encoder.encoder if isinstance(encoder, Frozen) else encoder
            joined = encoder.columns if isinstance(encoder, Joined) else None
            content |= {
                "checkpoint": replace(self.checkpoint, joined=joined).content(),
                "encoder": state_of(encoder),
                "fixed": _is_fixed(encoder),
            }
        with atomic(Path(path)) as scratch:
            scratch.write_bytes(ARCHIVE.to_bytes(content))

    @classmethod
    def load(cls, path: str | Path, config_dirs: tuple[str, ...] = ()) -> "SavedModel":
        """Reads a file that may come from anyone."""

        def build(content: dict[str, Any]) -> "SavedModel":
            about = content["kind"], tuple(content["names"]), content["directed"]
            saved = cls(*about, Head.from_state(content["head"]), content["level"])
            saved = replace(
                saved,
                blend=content["blend"] and SavedBlend.from_state(content["blend"], config_dirs),
                quality=[Quality(**each) for each in json.loads(content["quality"])],
            )
            if "checkpoint" not in content:
                return saved
            checkpoint = Checkpoint.from_content(content["checkpoint"]).checked(config_dirs)
            model = replace(checkpoint.model(torch.device("cpu")), joined=checkpoint.joined)
            encoder = model.deployed()
            encoder.load_state_dict(content["encoder"])
            if content["fixed"]:
                encoder.fix_statistics()
            return replace(saved, encoder=Frozen(encoder), checkpoint=checkpoint)

        return ARCHIVE.load(path, build, "Name the model.pt that predict wrote.")


def _is_fixed(encoder: Encoder) -> bool:
    return any(each.fixed for each in encoder.modules() if isinstance(each, BatchNorm))
