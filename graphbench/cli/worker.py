"""One job, as Hydra's launchers call it. A failure is recorded, so that the others go on."""

import os
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig

from graphbench.cli.command import command_of
from graphbench.cli.folders import LOG, Status, begin, job_folder
from graphbench.config.compose import to_settings
from graphbench.config.settings import Settings
from graphbench.errors import GraphbenchError
from graphbench.files import write_text
from graphbench.training.allocator import keep_freed_memory
from graphbench.training.parallel import share_of_cores, usable_cores
from graphbench.training.progress import announce


@dataclass(frozen=True)
class Worker:
    sweep: bool
    jobs: int = 1  # how many the launcher was given

    def __call__(self, config: DictConfig) -> None:
        hydra = HydraConfig.get()
        os.chdir(hydra.runtime.cwd)  # a cluster's worker may start elsewhere
        keep_freed_memory()
        settings = to_settings(config, hydra)
        if self.sweep:
            announce(f"job {int(hydra.job.num) + 1} of {self.jobs}")
        with share_of_cores(self._cores(hydra.launcher) if self.sweep else usable_cores()):
            run_job(
                settings,
                job_folder(Path(hydra.runtime.output_dir), settings, self.sweep),
                self.sweep,
            )

    def _cores(self, launcher: Any) -> int:
        """What one job may use, given how many the launcher runs at once on this machine."""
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
