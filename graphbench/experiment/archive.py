"""The versioned files of tensors and plain data that users keep. Loading one runs no code."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import torch

from graphbench import __version__
from graphbench.errors import GraphbenchError

T = TypeVar("T")


@dataclass(frozen=True)
class Archive:
    kind: str  # also the key that names such a file
    version: int  # the one that is written; earlier ones are read too

    def to_bytes(self, content: dict[str, Any]) -> bytes:
        header = {"format": f"graphbench {self.kind}", "version": self.version}
        buffer = io.BytesIO()
        torch.save({**header, "written_by": __version__, **content}, buffer)
        return buffer.getvalue()

    def from_bytes(self, data: bytes) -> dict[str, Any]:
        content = torch.load(io.BytesIO(data), map_location="cpu", weights_only=True)
        if content["format"] != f"graphbench {self.kind}":
            raise ValueError("another format")
        if content["version"] > self.version:
            raise GraphbenchError(
                f"it has format version {content['version']}. Upgrade graphbench."
            )
        return content

    def load(self, path: str | Path, build: Callable[[dict[str, Any]], T], advice: str) -> T:
        """`build` of the content of a file that may come from anyone. `advice` is for no file."""
        file = Path(path).expanduser()
        if not file.is_file():
            raise GraphbenchError(f"{self.kind}: {path} is no file. {advice}")
        try:
            data = file.read_bytes()
            # torch does not check the archive's own checksums.
            if zipfile.ZipFile(io.BytesIO(data)).testzip():
                raise ValueError("a checksum does not match")
            return build(self.from_bytes(data))
        except GraphbenchError as error:
            raise GraphbenchError(f"cannot use the {self.kind} {path}: {error}") from error
        except Exception as error:  # a foreign file can fail in any way
            raise GraphbenchError(
                f"{path} is not a whole graphbench {self.kind}: it is cut short, damaged, or of "
                "another kind. Copy it again, or make it anew."
            ) from error
