"""Every use of `hydra._internal`, which the pin to Hydra 1.3 keeps still.

Hydra's public functions need a process-wide instance, and compose each job again as it starts.
"""

import argparse
from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from hydra._internal.callbacks import Callbacks
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.core_plugins.basic_sweeper import BasicSweeper
from hydra._internal.utils import create_config_search_path, get_args_parser
from hydra.core.config_loader import ConfigLoader
from hydra.core.config_search_path import SearchPathQuery
from hydra.core.override_parser.types import Override
from hydra.core.plugins import Plugins
from hydra.core.utils import configure_log, run_job
from hydra.types import HydraContext, RunMode
from omegaconf import DictConfig, OmegaConf, open_dict

TaskFunction = Callable[[DictConfig], None]


def flag_parser() -> argparse.ArgumentParser:
    return get_args_parser()


def config_loader(own: Path, users: Sequence[Path]) -> ConfigLoader:
    path = create_config_search_path(f"file://{own}")
    for folder in users:
        path.prepend("command-line", f"file://{folder}", SearchPathQuery(provider="schema"))
    return ConfigLoaderImpl(path)


def grid(overrides: list[Override]) -> list[list[str]]:
    """The overrides of each job of a sweep."""
    return BasicSweeper.split_arguments(overrides, None)[0]


def run_one(loader: ConfigLoader, config: DictConfig, task: TaskFunction) -> None:
    config.hydra.mode = RunMode.RUN
    callbacks, name = Callbacks(config), config.hydra.job.config_name
    callbacks.on_run_start(config=config, config_name=name)
    ended = run_job(task, config, "hydra.run.dir", None, HydraContext(loader, callbacks))
    callbacks.on_run_end(config=config, config_name=name, job_return=ended)
    _ = ended.return_value  # raises what the task raised


class _ComposedJobs(ConfigLoaderImpl):
    """Hands a launcher each job's config from `read`, in place of composing it."""

    read: Callable[[list[str]], dict[str, Any]]

    def load_sweep_config(
        self, master_config: DictConfig, sweep_overrides: list[str]
    ) -> DictConfig:
        config = OmegaConf.create(self.read(sweep_overrides))
        config.hydra = deepcopy(master_config.hydra)
        OmegaConf.copy_cache(master_config, config)
        with open_dict(config.hydra):
            config.hydra.overrides.task = sweep_overrides
        return config


def launch_many(
    loader: ConfigLoader,
    config: DictConfig,
    task: TaskFunction,
    jobs: Sequence[Sequence[str]],
    read: Callable[[list[str]], dict[str, Any]],
) -> None:
    """Runs the jobs under the config's launcher. `read` gives a job's config from its overrides."""
    config.hydra.mode = RunMode.MULTIRUN
    configure_log(config.hydra.hydra_logging, config.hydra.verbose)
    composed = _ComposedJobs(loader.get_search_path())
    composed.read = read
    callbacks, name = Callbacks(config), config.hydra.job.config_name
    callbacks.on_multirun_start(config=config, config_name=name)
    try:
        context = HydraContext(composed, callbacks)
        Plugins.instance().instantiate_launcher(context, task, config).launch(jobs, 0)
    finally:
        callbacks.on_multirun_end(config=config, config_name=name)
