"""Claims the folder, hands Hydra's launcher the jobs that are left, and reports how they ended."""

import sys
import textwrap
import time
from pathlib import Path

import hydra

from graphbench.cli.collector import collect_as_usual
from graphbench.cli.command import Command, Ended, command_of
from graphbench.cli.folders import LOG, STATUS, begin, claim, job_folder, read_status
from graphbench.cli.plan import Plan, check, make_plan
from graphbench.cli.worker import JOB_KEY, Worker, run_here, run_job
from graphbench.config.compose import Composer, to_settings
from graphbench.config.hydra_internals import flag_parser, launch_many, run_one
from graphbench.config.settings import Settings
from graphbench.errors import GraphbenchError, warn
from graphbench.locations import CONF

MOST_LISTED = 20


def launch(arguments: list[str]) -> int:
    parser = flag_parser()
    parser.prog = "graphbench"
    flags = parser.parse_intermixed_args(arguments)
    if flags.config_path:
        raise GraphbenchError(
            "--config-path would replace graphbench's own settings. Use --config-dir."
        )
    if flags.cfg and flags.multirun:
        raise GraphbenchError(
            "--cfg shows one job. Leave out -m, or count the jobs with dry_run=true."
        )
    hydra.version.setbase("1.3")
    composer = Composer(
        [flags.config_dir] if flags.config_dir else [], flags.config_name or "config"
    )
    if flags.cfg or flags.info or flags.hydra_help or flags.shell_completion:
        if not flags.shell_completion:
            config = composer.compose(flags.overrides)  # for our messages in place of Hydra's
            to_settings(config, config.hydra)
        # Hydra reads sys.argv, and wants the overrides in one unbroken run.
        sys.argv[1:] = [*flags.overrides, *(a for a in arguments if a not in flags.overrides)]
        hydra.main(str(CONF), "config", version_base="1.3")(launch)()
        return 0

    plan = make_plan(composer, flags.overrides, flags.multirun)
    command = check(plan)
    collect_as_usual()
    if plan.first.dry_run:
        _dry_run(plan, command)
    elif not command.writes:
        for settings in plan.jobs.values():
            command_of(settings).execute(settings, Path())
    else:
        with claim(plan.first.out, plan.jobs.values(), command.writes) as out:
            _run(composer, plan, out)
            _report(plan, command, out)
    return 0


def _is_stored(settings: Settings) -> bool:
    return settings.store is not None and command_of(settings).is_stored(settings)


def _dry_run(plan: Plan, command: Command) -> None:
    left = [label for label, settings in plan.jobs.items() if not _is_stored(settings)]
    total = len(plan.jobs)
    print(f"Every config is valid. Jobs: {total}; done: {total - len(left)}; left: {len(left)}.")
    for label in filter(None, left[:MOST_LISTED]):
        print(f"  left: {label}")
    if len(left) > MOST_LISTED:
        print(f"  and {len(left) - MOST_LISTED} more")
    if left and (estimate := command.estimate(plan.first, left)):
        print(estimate)


def _run(composer: Composer, plan: Plan, out: Path) -> None:
    config, place = plan.config, str(out.resolve()).replace("${", r"\${")
    config.hydra.run.dir = config.hydra.sweep.dir = place
    if not plan.sweep:
        run_one(composer.loader, config, lambda _: run_here(plan.first, out))
        return

    # A job that is all in the store is read back here, so that a cluster queues only the holes.
    left = []
    for settings in plan.jobs.values():
        folder = job_folder(out, settings, sweep=True)
        try:
            stored = _is_stored(settings)
        except Exception:  # the job will meet it again, and record it
            stored = False
        if stored:
            run_job(settings, folder, sweep=True)
        else:
            job = begin(folder, settings)  # also so that a report knows of it if it never runs
            left.append([*settings.overrides, f"{JOB_KEY}={job}"])
    if not left:
        return
    worker = Worker(out.resolve(), plan.first.config_dirs, len(left), time.time())
    try:
        launch_many(composer.loader, config, worker, left, worker.read_config)
    except Exception as error:  # jobs catch their own, so this is the launcher's
        warn("the launcher stopped: " + textwrap.shorten(f"{type(error).__name__}: {error}", 400))


def _report(plan: Plan, command: Command, out: Path) -> None:
    ended, failures = [], []
    for label, settings in plan.jobs.items():
        folder = job_folder(out, settings, plan.sweep)
        status = read_status(folder)
        ended.append(Ended(settings, folder, status is not None and status.state == "done"))
        if not ended[-1].done:
            message = status.message if status and status.message else "it did not finish"
            log = f" (log: {folder / LOG})" if (folder / LOG).exists() else ""
            failures.append(f"{label}: {message}{log}" if label else message + log)
    if len(failures) < len(ended):
        command.finish(ended, out)
        print(f"\nFiles in {out}: {_listing(out)}")
    if failures and plan.sweep:
        listed = "".join(f"\n  {failure}" for failure in failures)
        raise GraphbenchError(f"{len(failures)} of {len(plan.jobs)} jobs failed:{listed}")
    if failures:
        raise GraphbenchError(failures[0])


def _listing(out: Path) -> str:
    paths = sorted(p for p in out.iterdir() if not p.name.startswith(".") and p.name != STATUS)
    names = [path.name + "/" * path.is_dir() for path in paths]
    return ", ".join(names[:MOST_LISTED]) + (", ..." if len(names) > MOST_LISTED else "")
