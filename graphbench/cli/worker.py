"""One job, as Hydra's launchers call it. A failure is recorded, so that the others go on."""

import traceback
from pathlib import Path

import yaml
from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig

from graphbench.cli.command import command_of
from graphbench.cli.folders import CONFIG, LOG, Status, job_folder, job_id
from graphbench.config.compose import to_settings
from graphbench.errors import GraphbenchError
from graphbench.files import write_text


def work(config: DictConfig) -> None:
    hydra = HydraConfig.get()
    settings, sweep = to_settings(config, hydra), hydra.mode == RunMode.MULTIRUN
    folder = job_folder(Path(hydra.runtime.output_dir), settings, sweep)
    job = job_id(settings)
    Status(job, "started").save(folder)
    (folder / LOG).unlink(missing_ok=True)
    write_text(
        folder / CONFIG, yaml.safe_dump(settings.as_config(), sort_keys=False, allow_unicode=True)
    )
    try:
        command_of(settings).execute(settings, folder)
        status = Status(job, "done")
    except (GraphbenchError, OSError) as error:
        status = Status(job, "refused", str(error))
        if sweep:
            write_text(folder / LOG, f"{error}\n")
    except (Exception, SystemExit) as error:
        status = Status(job, "failed", f"{type(error).__name__}: {error}".partition("\n")[0])
        write_text(folder / LOG, traceback.format_exc())
    status.save(folder)
