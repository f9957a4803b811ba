"""--help, read straight from the config folders."""

import argparse
import textwrap
from pathlib import Path

from graphbench.locations import COMPONENT_GROUPS, CONF, option_files

EXAMPLES = """\
Examples
  graphbench                                    EGI on generated graphs; needs no download
  graphbench pretrain=egi data=airport          pre-train on Europe; score Europe, USA and Brazil
  graphbench data=airport data.source=[usa,brazil] data.target=europe encoder.width=64
  graphbench -m data=airport encoder=gin,gcn    a sweep, with one merged table
  graphbench data=airport --cfg job --resolve   every setting of a job, without running it"""

FLAGS = """\
Flags
  -m, --multirun    sweep over comma-separated values
  --config-dir DIR  add your own options and plug-ins
  --cfg job         print the composed settings
  --hydra-help      Hydra's other flags
  --version"""


def help_text(command: str | None, arguments: list[str]) -> str:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--config-dir", "-cd", action="append", default=[])
    folders = parser.parse_known_args(arguments)[0].config_dir
    commands = {name: _about(path) for name, path in option_files("command").items()}

    if command in (None, "run"):
        listed = "\n".join(f"  {name:<11}{about[0]}" for name, (about, _) in commands.items())
        opening = [
            "graphbench: does pre-training on this graph help on that one, and by how much?",
            "Usage: graphbench [COMMAND] [-m] [GROUP=OPTION ...] [KEY=VALUE ...]",
            f"Commands (run is the default; each has its own --help)\n{listed}",
            EXAMPLES,
        ]
    else:
        about, keys = commands[command]
        opening = [f"graphbench {command}: " + "\n".join(about)]
        if "/shared/gap" in option_files("command")[command].read_text(encoding="utf-8"):
            lines = (CONF / "shared/gap.yaml").read_text(encoding="utf-8").splitlines()
            keys = "\n".join([keys, *(f"gap.{line}" for line in lines)]).strip()
        opening += ["Its own settings\n" + textwrap.indent(keys, "  ")] if keys else []
        return "\n\n".join(
            [*opening, "`graphbench --help` lists the groups and the common settings."]
        )

    groups = [
        textwrap.fill(
            ", ".join(options),
            98,
            initial_indent=f"  {group:<12}",
            subsequent_indent=" " * 14,
            break_on_hyphens=False,
        )
        for group in (*COMPONENT_GROUPS, "recipe", "experiment")
        if (options := option_files(group, folders))
    ]
    common = (CONF / "config.yaml").read_text(encoding="utf-8").split("\n\n")[1]
    sections = ["Groups\n" + "\n".join(groups), "Settings\n" + textwrap.indent(common, "  "), FLAGS]
    return "\n\n".join(opening + sections)


def _about(path: Path) -> tuple[list[str], str]:
    """A command's file is its help: opening comments, the class, a blank line, its own keys."""
    head, _, keys = path.read_text(encoding="utf-8").partition("\n\n")
    return [line[2:] for line in head.splitlines()[1:] if line.startswith("#")], keys.strip()
