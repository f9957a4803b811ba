"""The files of the named data sets: found in the data folder or downloaded, always checksummed."""

import hashlib
import os
import sys
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from graphbench.errors import GraphbenchError

RETRIES = 2
# Shorter than pooch's time-out, which holds for reading, so that an offline machine hears soon.
CONNECT_SECONDS = 7


def data_folder() -> Path:
    chosen = os.environ.get("GRAPHBENCH_DATA")
    return Path(chosen).expanduser() if chosen else user_cache_path("graphbench")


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
    import requests

    def refusal(error: Exception) -> GraphbenchError:
        return GraphbenchError(
            f"cannot download {url}: {_cause(error)}.\n"
            f"Save that file as {path}, or set GRAPHBENCH_DATA to a folder that holds it.\n"
            "`graphbench data=synthetic` works offline."
        )

    def attempt(*arguments: Any) -> None:
        """pooch tries again after any of the errors of requests, but these would only recur."""
        timeout = CONNECT_SECONDS, pooch.downloaders.DEFAULT_TIMEOUT
        try:
            pooch.HTTPDownloader(timeout=timeout)(*arguments)
        except requests.RequestException as error:
            status = 0 if error.response is None else error.response.status_code
            if isinstance(error, requests.ConnectTimeout) or status in (401, 403, 404, 410):
                raise refusal(error) from error
            raise

    pooch.get_logger().setLevel("WARNING")
    registry, urls = {path.name: f"sha256:{sha256}"}, {path.name: url}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / ".download.lock"):
            if not path.exists():
                print(f"Downloading {url}", file=sys.stderr)
                files = pooch.Pooch(path.parent, "", registry, urls, retry_if_failed=RETRIES)
                files.fetch(path.name, downloader=attempt)
    except (OSError, ValueError) as error:
        raise refusal(error) from error


def _cause(error: Exception) -> str:
    from requests import exceptions

    if not isinstance(error, exceptions.RequestException):
        return str(error) if isinstance(error, OSError) else "what arrived has the wrong checksum"
    if error.response is not None:
        return f"the server answered {error.response.status_code}"
    root: BaseException = error
    while cause := root.__cause__ or root.__context__:
        root = cause
    kinds = {
        exceptions.ConnectTimeout: f"no connection within {CONNECT_SECONDS} seconds",
        exceptions.ChunkedEncodingError: "the transfer was cut off",
        exceptions.SSLError: f"the secure connection failed ({root})",
        exceptions.ProxyError: f"the proxy failed ({root})",
    }
    for kind, text in kinds.items():
        if isinstance(error, kind):
            return text
    if isinstance(root, TimeoutError):
        return "the server stopped answering"
    return f"no connection ({getattr(root, 'strerror', None) or root})"
