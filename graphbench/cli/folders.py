"""A run's folder: claiming it, and the record of how each job in it ended."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import yaml
from filelock import FileLock, Timeout

from graphbench.config.settings import PLACEMENT_KEYS, Settings
from graphbench.errors import GraphbenchError
from graphbench.experiment.store import key_for
from graphbench.files import write_text

STATUS, LOG, CONFIG, LOCK = "status.json", "error.log", "config.yaml", ".lock"


@dataclass(frozen=True)
class Status:
    job: str
    state: Literal["started", "done", "failed", "refused"]
    message: str = ""

    def save(self, folder: Path) -> None:
        write_text(folder / STATUS, json.dumps(asdict(self)) + "\n")


def read_status(folder: Path) -> Status | None:
    try:
        return Status(**json.loads((folder / STATUS).read_text(encoding="utf-8")))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def job_id(settings: Settings) -> str:
    config = settings.as_config()
    return key_for({k: v for k, v in config.items() if k not in PLACEMENT_KEYS})[:10]


def job_folder(out: Path, settings: Settings, sweep: bool) -> Path:
    """In a sweep it is named by the settings, so a job keeps its folder when others are added."""
    return out / "jobs" / job_id(settings) if sweep else out


def begin(folder: Path, settings: Settings) -> str:
    """Records that the job is under way, with its resolved config. Returns its id."""
    job = job_id(settings)
    Status(job, "started").save(folder)
    (folder / LOG).unlink(missing_ok=True)
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    write_text(
        folder / CONFIG,
        yaml.dump(settings.as_config(), Dumper=dumper, sort_keys=False, allow_unicode=True),
    )
    return job


def read_config(folder: Path) -> dict[str, Any]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load((folder / CONFIG).read_text(encoding="utf-8"), loader)


@contextmanager
def claim(chosen: str | None, jobs: Iterable[Settings], writes: Iterable[str]) -> Iterator[Path]:
    """A new folder, or the chosen one if nothing in it would be lost. It is ours until the end."""
    if chosen is None:
        Path("outputs").mkdir(exist_ok=True)
        name = Path(
            tempfile.mkdtemp(prefix=f"{datetime.now():%Y-%m-%d_%H-%M-%S}_", dir="outputs")
        ).name
        out, is_new = Path("outputs", name), True
        shutil.copymode("outputs", out)
    else:
        out = Path(chosen).expanduser()
        is_new = not out.exists()
        if out.is_file():
            raise GraphbenchError(f"out={chosen} is a file. Name a folder.")
    try:
        with FileLock(out / LOCK, timeout=0):
            _require_no_loss(out, set(map(job_id, jobs)), writes)
            try:
                yield out
            finally:
                _remove_if_unused(out, is_new)
    except Timeout as error:
        raise GraphbenchError(f"another run is writing to {out}. Choose another out=.") from error


def _require_no_loss(out: Path, ids: set[str], writes: Iterable[str]) -> None:
    statuses = [status for folder in (out, *out.glob("jobs/*/")) if (status := read_status(folder))]
    if any(status.state == "done" and status.job not in ids for status in statuses):
        raise GraphbenchError(
            f"{out} holds a different run (see its config.yaml). Choose another out=."
        )
    if not statuses:
        for name in (*writes, STATUS, CONFIG):
            if (out / name).exists():
                raise GraphbenchError(f"{out / name} would be overwritten. Choose another out=.")


def _remove_if_unused(out: Path, is_new: bool) -> None:
    """A run that was refused before it made anything leaves no folder."""
    status = read_status(out)
    empty = {path.name for path in out.iterdir()} <= {LOCK, STATUS, CONFIG}
    if is_new and empty and (status is None or status.state != "done"):
        shutil.rmtree(out, ignore_errors=True)
