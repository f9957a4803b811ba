"""The files of the named data sets: found in the data folder or downloaded, always checksummed."""

import hashlib
import json
import os
import sys
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from graphbench.errors import GraphbenchError

TIMEOUT_SECONDS = 5


def data_folder() -> Path:
    chosen = os.environ.get("GRAPHBENCH_DATA")
    return Path(chosen).expanduser() if chosen else user_cache_path("graphbench")


@cache
def manifest() -> dict[str, dict[str, str]]:
    """Each file's pinned URL and sha256, by its path under the data folder."""
    return json.loads(Path(__file__).with_name("manifest.json").read_text(encoding="utf-8"))


def fetch(name: str) -> Path:
    return fetch_to(data_folder() / name, **manifest()[name])


def fetch_to(path: Path, url: str, sha256: str) -> Path:
    """A file that is already there is only read, so the folder may be offline and read-only."""
    if not path.exists():
        _download(path, url, sha256)
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise GraphbenchError(
                f"{path} does not have the expected checksum. "
                f"Delete it to download it again from {url}"
            )
    return path


def _download(path: Path, url: str, sha256: str) -> None:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / ".download.lock"):
            if not path.exists():
                print(f"Downloading {url}", file=sys.stderr)
                downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
                pooch.retrieve(
                    url, f"sha256:{sha256}", path.name, path.parent, downloader=downloader
                )
    except (OSError, ValueError) as error:
        raise GraphbenchError(
            f"cannot download {url}: {_cause(error)}.\n"
            f"Save that file as {path}, or set GRAPHBENCH_DATA to a folder that holds it.\n"
            "`graphbench data=synthetic` works offline."
        ) from error


def _cause(error: Exception) -> str:
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the transfer was cut off"
    if isinstance(error, requests.RequestException):
        return "no connection"
    return str(error) if isinstance(error, OSError) else "what arrived has the wrong checksum"
