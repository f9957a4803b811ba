"""The published networks that the YAML files of the `data` group describe, by name."""

from functools import cache
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from graphbench.data.download import data_folder, fetch_to
from graphbench.errors import GraphbenchError
from graphbench.locations import config_dirs, option_files


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Address(_Strict):
    url: str
    sha256: Annotated[str, StringConstraints(pattern="^[0-9a-fA-F]{64}$", to_lower=True)]


class NetworkEntry(_Strict):
    """How one network is read. A path that several files start with stands for them all."""

    reader: str = "files"
    graph: str
    labels: str | None = None
    attributes: str | None = None
    splits: str | None = None
    options: dict[str, Any] = {}


class Description(_Strict):
    credit: str
    networks: dict[str, NetworkEntry]
    files: dict[str, Address]  # by path under the data folder


class Published(NetworkEntry):
    name: str
    credit: str
    files: dict[str, Address]
    described_in: Path

    def files_of(self, path: str | None) -> list[str]:
        if path is None or path in self.files:
            return [path] if path else []
        return [name for name in self.files if name.startswith(path)]

    def fetch(self, path: str | None) -> Path:
        """Downloads and checks the files that `path` stands for."""
        if path is None or not (names := self.files_of(path)):
            raise GraphbenchError(
                f"{self.described_in}: {self.name} needs {path or 'another file'}. "
                "List it under published.files, with its url and sha256."
            )
        for name in names:
            fetch_to(data_folder() / name, self.files[name].url, self.files[name].sha256)
        return data_folder() / path


def published() -> dict[str, Published]:
    found: dict[str, Published] = {}
    for path in option_files("data", config_dirs).values():
        for each in _described_in(path, path.stat().st_mtime_ns):
            if other := found.get(each.name.lower()):
                raise GraphbenchError(
                    f"{path} and {other.described_in} both describe a network named {each.name}. "
                    "Rename yours."
                )
            found[each.name.lower()] = each
    return {each.name: each for each in found.values()}


@cache
def _described_in(path: Path, changed: int) -> list[Published]:
    try:
        tree = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        if not isinstance(tree, dict) or "published" not in tree:
            return []
        about = Description.model_validate(tree["published"])
    except yaml.YAMLError as error:
        raise GraphbenchError(
            f"{path} is not valid YAML: {' '.join(str(error).split())}"
        ) from error
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, ("published", *problem["loc"])))
        raise GraphbenchError(f"{path}: {key}: {problem['msg']}.") from error
    for name in about.files:
        if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
            raise GraphbenchError(f"{path}: {name} must be a path inside the data folder.")
    return [
        Published(
            name=name, credit=about.credit, files=about.files, described_in=path, **vars(each)
        )
        for name, each in about.networks.items()
    ]
