"""The folder of encoders and results that jobs share."""

import hashlib
import json
import sys
import uuid
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock

from graphbench.config.settings import Spec
from graphbench.files import atomic

HEADER = b"graphbench store 1 "
PACKAGE = Path(__file__).parent.parent
LIBRARIES = ("torch", "numpy", "scipy", "scikit-learn", "networkx")
# These only show results, so changing them does not make the store miss.
PRESENTATION = ("cli/*", "report/*", "training/progress.py", "experiment/contracts.py")
STATISTICS = ("report/outcome.py", "report/results.py", "report/statistics.py")  # tables use them


def key_for(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


@cache
def versions() -> dict[str, str]:
    return {name: version(name) for name in ("graphbench", *LIBRARIES)}


@cache
def _own_code() -> str:
    return key_for(versions(), _file_digests(computing_files()))


def computing_files() -> list[Path]:
    shown = {path for pattern in PRESENTATION for path in PACKAGE.glob(pattern)}
    return [*(set(PACKAGE.rglob("*.py")) - shown), *(PACKAGE / name for name in STATISTICS)]


def _file_digests(paths: Iterable[Path]) -> list[str]:
    return [hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(paths)]


def code_digest(specs: Iterable[Spec]) -> str:
    """A hash of graphbench, its numerical libraries, and the plug-ins that the specs name."""
    return key_for(_own_code(), plugin_digests(specs))


def plugin_digests(specs: Iterable[Spec]) -> list[list[str]]:
    names = [spec["_target_"].rpartition(".") for spec in specs if spec["_target_"]]
    own = [(module, name) for module, _, name in names if module.split(".")[0] != "graphbench"]
    return [_plugin_digest(getattr(import_module(module), name)) for module, name in own]


@cache
def _plugin_digest(plugin: type) -> list[str]:
    """Its file and the Python files beside it, as they were when this very class was first seen."""
    file = getattr(sys.modules[plugin.__module__], "__file__", None)
    if file is None:  # defined in a notebook, where there is no telling whether it changed
        return [uuid.uuid4().hex]
    return _file_digests(Path(file).parent.glob("*.py"))


class Store:
    """Bytes by key. Many processes may share it; only one computes an entry, and the rest wait."""

    def __init__(self, folder: str | None) -> None:
        self.folder = None if folder is None else Path(folder).expanduser()

    def read(self, kind: str, key: str) -> bytes | None:
        """None if the entry is absent or damaged."""
        if self.folder is None or not (path := self.folder / kind / key).is_file():
            return None
        header, _, payload = path.read_bytes().partition(b"\n")
        return payload if header == _header(payload) else None

    def write(self, kind: str, key: str, payload: bytes) -> None:
        if self.folder is not None:
            with atomic(self.folder / kind / key) as scratch:
                scratch.write_bytes(_header(payload) + b"\n" + payload)

    def obtain(self, kind: str, key: str, compute: Callable[[], bytes]) -> tuple[bytes, bool]:
        """The entry, and whether it was reused."""
        if self.folder is None:
            return compute(), False
        if (payload := self.read(kind, key)) is not None:
            return payload, True
        with FileLock(self.folder / "locks" / key):
            if (payload := self.read(kind, key)) is not None:
                return payload, True
            payload = compute()
            self.write(kind, key, payload)
            return payload, False

    def obtain_json(self, key: str, compute: Callable[[], Any]) -> tuple[Any, bool]:
        """A fresh result takes the road of a stored one, so that the two cannot differ."""
        payload, reused = self.obtain("results", key, lambda: json.dumps(compute()).encode())
        return json.loads(payload), reused

    def discard(self, kind: str, key: str) -> None:
        if self.folder is not None:
            (self.folder / kind / key).unlink(missing_ok=True)


def _header(payload: bytes) -> bytes:
    return HEADER + hashlib.sha256(payload).hexdigest().encode()
