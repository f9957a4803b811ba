"""From the command line to the list of jobs, every one of them checked."""

from dataclasses import dataclass, replace
from pathlib import Path

from hydra.types import RunMode
from omegaconf import DictConfig

from graphbench.cli.command import Command, command_of
from graphbench.config.compose import Composer, require_known_somewhere, to_settings
from graphbench.config.settings import Settings, Spec, key_of, no_effect
from graphbench.errors import GraphbenchError, warn
from graphbench.locations import COMPONENT_GROUPS, option_files

FOLDER_KEYS = ("hydra.run.dir", "hydra.sweep.dir")
# Its parts have options of their own, so they alone can tell whether a setting exists.
HANDS_ON = "command=reproduce"
LOCAL = (".BasicLauncher", ".JoblibLauncher")


@dataclass(frozen=True)
class Plan:
    config: DictConfig  # of a single job; of a sweep, only its part under `hydra` counts
    sweep: bool
    jobs: dict[str, Settings]  # by the overrides that tell them apart
    queued: bool = False  # whether a sweep's jobs may run on other machines
    whole: Settings | None = None  # of a command that split into the jobs

    @property
    def first(self) -> Settings:
        return next(iter(self.jobs.values()))


def make_plan(composer: Composer, typed: list[str], multirun: bool) -> Plan:
    # Hydra's own keys for the folder mean the same as `out`.
    overrides = given = [
        "out=" + each.partition("=")[2] if key_of(each) in FOLDER_KEYS else each for each in typed
    ]
    if HANDS_ON in given:
        groups = (*COMPONENT_GROUPS, "recipe", "experiment")
        overrides = [each for each in given if key_of(each).partition(".")[0] not in groups]
    # A sweep's own config has each group's default option, which may lack the swept ones' keys.
    outer = [
        each
        for each in overrides
        if key_of(each).partition(".")[0] not in COMPONENT_GROUPS or "." not in key_of(each)
    ]
    config = composer.compose(outer, RunMode.MULTIRUN) if multirun else composer.compose(overrides)
    if not config.hydra.sweeper._target_.endswith(".BasicSweeper"):
        raise GraphbenchError(
            "hydra/sweeper: a search would choose settings by their test scores. Sweep a grid with "
            "-m, and name its keys in tune=."
        )
    if multirun or config.hydra.mode == RunMode.MULTIRUN:
        by_file = [f"{key}={values}" for key, values in (config.hydra.sweeper.params or {}).items()]
        plan = Plan(config, True, _sweep(composer, by_file + overrides))
    else:
        plan = Plan(config, False, {"": to_settings(config, config.hydra)})
    whole = replace(plan.first, overrides=tuple(given))
    if parts := command_of(whole).parts(whole):
        plan = _split(plan, whole, parts)
    plan = replace(plan, queued=plan.sweep and not config.hydra.launcher._target_.endswith(LOCAL))
    if not plan.sweep and "hydra/launcher" in map(key_of, typed):
        warn("hydra/launcher has no effect without -m.")
    return plan


def _sweep(composer: Composer, overrides: list[str]) -> dict[str, Settings]:
    grid = composer.expand(overrides)
    swept = {key_of(each) for job in grid for each in job if each not in grid[0]}
    if fixed := swept & {"out", "command", "dry_run"}:
        raise GraphbenchError(f"{fixed.pop()} cannot be swept. Give it one value.")
    added = ["seeds=1"] if "seed" in swept and "seeds" not in map(key_of, grid[0]) else []
    composed = [composer.settings_where_known(job + added) for job in grid]
    require_known_somewhere(composed)
    return {
        " ".join(each for each in settings.overrides if key_of(each) in swept): settings
        for settings, _ in composed
    }


def _split(plan: Plan, whole: Settings, parts: dict[str, Spec]) -> Plan:
    """A command of many parts runs as a sweep, so that Hydra's launchers can spread it."""
    if len(plan.jobs) > 1:
        raise GraphbenchError(f"{whole.command['_name_']} is a sweep already. Leave out -m.")
    jobs = {label: replace(whole, command=whole.command | own) for label, own in parts.items()}
    return Plan(plan.config, True, jobs, whole=whole)


def check(plan: Plan) -> Command:
    unused = []
    for label, settings in plan.jobs.items():
        try:
            command = command_of(settings)
            unused.append(command.check(settings))
            if settings.device == "cuda" and not (plan.queued or settings.dry_run):
                from graphbench.experiment.machine import device_of

                device_of(settings)
        except GraphbenchError as error:
            raise GraphbenchError(f"{error} (in the job {label})" if label else error) from error
    command.check_together(list(plan.jobs.values()))
    for message in no_effect(plan.first, unused):
        warn(message)
    for group in (*COMPONENT_GROUPS, "recipe", "experiment", "tables"):
        for folder in plan.first.config_dirs:
            for name in option_files(group):
                if (shadowed := Path(folder, group, f"{name}.yaml")).is_file():
                    raise GraphbenchError(
                        f"{shadowed} is hidden by the built-in {group}={name}. Rename it."
                    )
    return command_of(plan.whole) if plan.whole else command
