"""One job, as Hydra's launchers call it. A failure is recorded, so that the others go on."""

import os
import sys
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig, OmegaConf

from graphbench.cli.command import command_of
from graphbench.cli.folders import LOG, Status, begin, job_folder, read_config
from graphbench.config.settings import Settings
from graphbench.errors import GraphbenchError
from graphbench.files import write_text

JOB_KEY = "+job"  # the last of a job's overrides names its folder


@dataclass(frozen=True)
class Worker:
    """Runs one job of a sweep, from the settings that the plan left in its folder."""

    out: Path
    config_dirs: tuple[str, ...]
    jobs: int  # how many the launcher was given
    since: float  # when the sweep began

    def read_config(self, overrides: Sequence[str]) -> dict[str, Any]:
        return read_config(self.out / "jobs" / overrides[-1].removeprefix(f"{JOB_KEY}="))

    def __call__(self, config: DictConfig) -> None:
        from graphbench.training.parallel import share_of_cores
        from graphbench.training.progress import announce, at

        hydra = HydraConfig.get()
        os.chdir(hydra.runtime.cwd)  # a cluster's worker may start elsewhere
        _keep_freed_memory()
        overrides = cast(list[str], OmegaConf.to_container(hydra.overrides.task))
        settings = Settings(
            **self.read_config(overrides),
            overrides=tuple(overrides[:-1]),
            config_dirs=self.config_dirs,
        )
        number = int(hydra.job.num)
        announce(f"job {number + 1} of {self.jobs}")
        with share_of_cores(self._cores(hydra.launcher)), at("job", number, self.jobs, self.since):
            run_job(settings, job_folder(self.out, settings, sweep=True), sweep=True)

    def _cores(self, launcher: Any) -> int:
        """What one job may use, given how many the launcher runs at once on this machine."""
        from graphbench.training.parallel import usable_cores

        cores = usable_cores()
        if "n_jobs" in launcher:  # joblib, where -1 is every core and -2 all but one
            at_once = (
                launcher.n_jobs if launcher.n_jobs > 0 else max(cores + 1 + launcher.n_jobs, 1)
            )
            return max(cores // min(at_once, self.jobs), 1)
        if "cpus_per_task" in launcher:  # submitit
            return min(launcher.cpus_per_task or 1, cores)
        if "ray" in launcher:
            return max(int((launcher.ray.remote or {}).get("num_cpus", 1)), 1)
        return cores


def _keep_freed_memory() -> None:
    if "torch" in sys.modules:  # a command without tensors need not load it
        from graphbench.training.allocator import keep_freed_memory

        keep_freed_memory()


def run_here(settings: Settings, out: Path) -> None:
    _keep_freed_memory()
    run_job(settings, out, sweep=False)


def run_job(settings: Settings, folder: Path, sweep: bool) -> None:
    job = begin(folder, settings)
    try:
        command_of(settings).execute(settings, folder)
        status = Status(job, "done")
    except (GraphbenchError, OSError) as error:
        status = Status(job, "refused", str(error))
        if sweep:
            write_text(folder / LOG, f"{error}\n")
    except (Exception, SystemExit) as error:
        if isinstance(error, SystemExit) and _raised_by_submitit(error):
            raise  # the job was queued again, and must not be seen to end
        status = Status(job, "failed", f"{type(error).__name__}: {error}".partition("\n")[0])
        write_text(folder / LOG, traceback.format_exc())
    status.save(folder)


def _raised_by_submitit(error: BaseException) -> bool:
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return frame.f_globals["__name__"].startswith("submitit.")
