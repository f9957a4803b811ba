"""The folder of encoders and results that jobs share."""

import hashlib
import json
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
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
    text = json.dumps(parts, sort_keys=True, default=vars)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


@cache
def versions() -> dict[str, str]:
    return {name: version(name) for name in ("graphbench", *LIBRARIES)}


@cache
def _own_code() -> str:
    return key_for(versions(), _file_digests(computing_files()))


def computing_files() -> list[Path]:
    shown = {path for pattern in PRESENTATION for path in PACKAGE.glob(pattern)}
    files = {*PACKAGE.rglob("*.py"), PACKAGE / "transfer/blend/mixer.json"}
    return [*(files - shown), *(PACKAGE / name for name in STATISTICS)]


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

    @contextmanager
    def entry(self, kind: str, key: str) -> Iterator["StoreEntry"]:
        """If it is missing, no other process computes it until the block ends."""
        payload = self.read(kind, key)
        if payload is not None or self.folder is None:
            yield StoreEntry(self, kind, key, payload)
            return
        with FileLock(self.folder / "locks" / key):
            yield StoreEntry(self, kind, key, self.read(kind, key))

    def result(self, key: str) -> AbstractContextManager["StoreEntry"]:
        return self.entry("results", key)

    def discard(self, kind: str, key: str) -> None:
        if self.folder is not None:
            (self.folder / kind / key).unlink(missing_ok=True)


class StoreEntry:
    def __init__(self, store: Store, kind: str, key: str, payload: bytes | None) -> None:
        self.store, self.kind, self.key = store, kind, key
        self.payload, self.reused = payload, payload is not None

    def write(self, payload: bytes) -> None:
        self.store.write(self.kind, self.key, payload)
        self.payload = payload

    def save(self, value: Any) -> None:
        self.write(json.dumps(value).encode())

    @property
    def value(self) -> Any:
        """A fresh value is read back as a stored one is, so that the two cannot differ."""
        assert self.payload is not None
        return json.loads(self.payload)


def _header(payload: bytes) -> bytes:
    return HEADER + hashlib.sha256(payload).hexdigest().encode()
