"""A fitted model as one versioned file of plain data and tensors."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import torch

from graphbench.encoders import Encoder
from graphbench.encoders.frozen import Frozen
from graphbench.encoders.joined import Joined
from graphbench.encoders.norm import BatchNorm
from graphbench.experiment.archive import Archive
from graphbench.experiment.checkpoint import Checkpoint, state_of
from graphbench.files import atomic
from graphbench.tasks import Predictor
from graphbench.tasks.heads import Head
from graphbench.tasks.items import Level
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

    @property
    def predictor(self) -> Predictor:
        assert self.checkpoint is not None
        assert self.encoder is not None
        if isinstance(self.head, Carrier):
            plain = self.encoder.encoder if isinstance(self.encoder, Frozen) else self.encoder
            return Reader(self.checkpoint.inputs(), plain, self.level).predictor(self.head)
        return Predictor(self.checkpoint.inputs(), self.encoder, self.head, self.level)

    def save(self, path: str | Path) -> None:
        content: dict[str, Any] = {
            "kind": self.kind,
            "names": list(self.names),
            "directed": self.directed,
            "head": self.head.state(),
            "level": self.level,
        }
        if self.checkpoint is not None and (encoder := self.encoder) is not None:
            encoder = encoder.encoder if isinstance(encoder, Frozen) else encoder
            joined = encoder.columns if isinstance(encoder, Joined) else None
            norms = [each for each in encoder.modules() if isinstance(each, BatchNorm)]
            content |= {
                "checkpoint": replace(self.checkpoint, joined=joined).content(),
                "encoder": state_of(encoder),
                "fixed": any(each.fixed for each in norms),
            }
        with atomic(Path(path)) as scratch:
            scratch.write_bytes(ARCHIVE.to_bytes(content))

    @classmethod
    def load(cls, path: str | Path, config_dirs: tuple[str, ...] = ()) -> "SavedModel":
        """Reads a file that may come from anyone."""

        def build(content: dict[str, Any]) -> "SavedModel":
            about = content["kind"], tuple(content["names"]), content["directed"]
            saved = cls(*about, Head.from_state(content["head"]), content["level"])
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
