"""A fitted predictor as one versioned file of plain data and tensors."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch

from graphbench.encoders.frozen import Frozen
from graphbench.encoders.joined import Joined
from graphbench.encoders.norm import BatchNorm
from graphbench.experiment.archive import Archive
from graphbench.experiment.checkpoint import Checkpoint, state_of
from graphbench.files import atomic
from graphbench.tasks import Predictor
from graphbench.tasks.heads import Head

ARCHIVE = Archive("model", version=1)


@dataclass(frozen=True)
class SavedModel:
    predictor: Predictor
    checkpoint: Checkpoint  # what it was fitted from, which says how to build its encoder

    def save(self, path: str | Path) -> None:
        encoder = self.predictor.encoder
        encoder = encoder.encoder if isinstance(encoder, Frozen) else encoder
        joined = encoder.columns if isinstance(encoder, Joined) else None
        content = {
            "checkpoint": replace(self.checkpoint, joined=joined).content(),
            "encoder": state_of(encoder),
            "fixed": any(each.fixed for each in encoder.modules() if isinstance(each, BatchNorm)),
            "head": self.predictor.head.state(),
            "level": self.predictor.level,
        }
        with atomic(Path(path)) as scratch:
            scratch.write_bytes(ARCHIVE.to_bytes(content))

    @classmethod
    def load(cls, path: str | Path, config_dirs: tuple[str, ...] = ()) -> "SavedModel":
        """Reads a file that may come from anyone."""

        def build(content: dict[str, Any]) -> "SavedModel":
            checkpoint = Checkpoint.from_content(content["checkpoint"]).checked(config_dirs)
            model = replace(checkpoint.model(torch.device("cpu")), joined=checkpoint.joined)
            encoder = model.deployed()
            encoder.load_state_dict(content["encoder"])
            if content["fixed"]:
                encoder.fix_statistics()
            head = Head.from_state(content["head"])
            return cls(
                Predictor(checkpoint.inputs(), Frozen(encoder), head, content["level"]), checkpoint
            )

        return ARCHIVE.load(path, build, "Name the model.pt that predict wrote.")
