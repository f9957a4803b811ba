"""Checks every job, claims the folder, hands the jobs to Hydra, and reports how they ended."""

import argparse
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import hydra
from hydra._internal.utils import get_args_parser
from hydra.types import RunMode

from graphbench.cli.command import Command, command_of, warn
from graphbench.cli.folders import LOG, claim, job_folder, read_status
from graphbench.cli.worker import work
from graphbench.config.compose import Composer, quoted, to_settings
from graphbench.config.locations import COMPONENT_GROUPS, CONF, option_files
from graphbench.config.settings import Settings, key_of, no_effect
from graphbench.errors import GraphbenchError


@dataclass(frozen=True)
class Plan:
    overrides: list[str]
    sweep: bool
    jobs: dict[str, Settings]  # by the overrides that tell them apart


def launch(arguments: list[str]) -> int:
    parser = get_args_parser()
    parser.prog = "graphbench"
    flags = parser.parse_intermixed_args(arguments)
    if flags.config_path:
        raise GraphbenchError(
            "--config-path would replace graphbench's own settings. Use --config-dir."
        )
    if flags.cfg and flags.multirun:
        raise GraphbenchError("--cfg shows one job. Leave out -m.")
    composer = Composer(
        [flags.config_dir] if flags.config_dir else [], flags.config_name or "config"
    )
    only_shows = flags.cfg or flags.info or flags.hydra_help or flags.shell_completion
    if only_shows:
        if not flags.shell_completion:
            composer.compose(flags.overrides)
        _call_hydra(arguments, flags, flags.overrides)
        return 0

    plan = _plan(composer, flags.overrides, flags.multirun)
    first = next(iter(plan.jobs.values()))
    if parts := command_of(first).parts(first):
        if len(plan.jobs) > 1:
            raise GraphbenchError(f"{first.command['_name_']} is a sweep already. Leave out -m.")
        plan = _split(plan, first, parts)
        arguments = arguments if flags.multirun else [*arguments, "--multirun"]
    command = _check(plan)
    if not command.writes:
        for settings in plan.jobs.values():
            command_of(settings).execute(settings, Path())
        return 0
    with claim(first.out, plan.jobs.values(), command.writes) as out:
        place = [f"{key}={quoted(out.resolve())}" for key in ("hydra.run.dir", "hydra.sweep.dir")]
        _call_hydra(arguments, flags, plan.overrides + place)
        return _report(plan, command, out)


def _call_hydra(arguments: list[str], flags: argparse.Namespace, overrides: list[str]) -> None:
    # Hydra reads sys.argv, and wants the overrides in one unbroken run.
    before = sys.argv
    sys.argv = ["graphbench", *overrides, *(a for a in arguments if a not in flags.overrides)]
    try:
        hydra.main(str(CONF), "config", version_base="1.3")(work)()
    finally:
        sys.argv = before


def _plan(composer: Composer, typed: list[str], multirun: bool) -> Plan:
    # Hydra's own keys for the folder mean the same as `out`.
    overrides = [
        "out=" + each.partition("=")[2]
        if key_of(each) in ("hydra.run.dir", "hydra.sweep.dir")
        else each
        for each in typed
    ]
    config = composer.compose(overrides, RunMode.MULTIRUN if multirun else RunMode.RUN)
    if not multirun and config.hydra.mode != RunMode.MULTIRUN:
        return Plan(overrides, False, {"": to_settings(config, config.hydra)})

    swept_by_file = [
        f"{key}={values}" for key, values in (config.hydra.sweeper.params or {}).items()
    ]
    grid = composer.expand(swept_by_file + overrides)
    swept = {key_of(each) for job in grid for each in job if each not in grid[0]}
    if fixed := swept & {"out", "command"}:
        raise GraphbenchError(f"{fixed.pop()} cannot be swept. Give it one value.")
    added = ["seeds=1"] if "seed" in swept and "seeds" not in map(key_of, grid[0]) else []
    jobs = {
        " ".join(each for each in job if key_of(each) in swept): composer.settings(job + added)
        for job in grid
    }
    return Plan(overrides + added, True, jobs)


def _split(plan: Plan, whole: Settings, parts: list[str]) -> Plan:
    """A command of many parts runs as a sweep, so that Hydra's launchers can spread it."""
    jobs = {
        label: replace(whole, command=whole.command | {"part": index})
        for index, label in enumerate(parts)
    }
    return Plan([*plan.overrides, f"+part=range({len(parts)})"], True, jobs)


def _check(plan: Plan) -> Command:
    unused = []
    for label, settings in plan.jobs.items():
        try:
            command = command_of(settings)
            unused.append(command.check(settings))
        except GraphbenchError as error:
            raise GraphbenchError(f"{error} (in the job {label})" if label else error) from error
    for message in no_effect(settings, unused):
        warn(message)
    for group in COMPONENT_GROUPS:
        for folder in settings.config_dirs:
            for name in option_files(group):
                if (shadowed := Path(folder, group, f"{name}.yaml")).is_file():
                    raise GraphbenchError(
                        f"{shadowed} is hidden by the built-in {group}={name}. Rename it."
                    )
    return command


def _report(plan: Plan, command: Command, out: Path) -> int:
    done: list[Path] = []
    failures = []
    for label, settings in plan.jobs.items():
        folder = job_folder(out, settings, plan.sweep)
        status = read_status(folder)
        if status and status.state == "done":
            done.append(folder)
        else:
            message = status.message if status and status.message else "it did not finish"
            log = f" (log: {folder / LOG})" if (folder / LOG).exists() else ""
            failures.append(f"{label}: {message}{log}" if label else message + log)
    if done:
        command.finish(settings, out, done)
        print(f"\nFiles in {out}: {_listing(out)}")
    if failures and plan.sweep:
        listed = "".join(f"\n  {failure}" for failure in failures)
        raise GraphbenchError(f"{len(failures)} of {len(plan.jobs)} jobs failed:{listed}")
    if failures:
        raise GraphbenchError(failures[0])
    return 0


def _listing(out: Path, most: int = 12) -> str:
    hidden = ("status.json", "multirun.yaml")
    paths = sorted(p for p in out.iterdir() if not p.name.startswith(".") and p.name not in hidden)
    names = [path.name + "/" * path.is_dir() for path in paths]
    return ", ".join(names[:most]) + (", ..." if len(names) > most else "")
