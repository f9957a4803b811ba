"""The entry point: reads the command line, and turns every expected failure into one message."""

import gc
import os
import signal
import sys

from graphbench import __version__
from graphbench.cli.collector import collect_rarely
from graphbench.cli.help import help_text
from graphbench.errors import GraphbenchError, suggest
from graphbench.locations import option_files


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that scratch files are removed
    collect_rarely()
    try:
        status = dispatch(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except (GraphbenchError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        status = 1
    except KeyboardInterrupt:
        print(
            "\nInterrupted. Finished work is in the store; the same command goes on from it.",
            file=sys.stderr,
        )
        status = 130
    gc.freeze()  # walking torch's objects once more would only delay the exit
    sys.exit(status)


def dispatch(arguments: list[str]) -> int:
    if "--version" in arguments:
        print(f"graphbench {__version__}")
        return 0
    command = None
    if arguments and not arguments[0].startswith(("-", "~")) and "=" not in arguments[0]:
        command, *arguments = arguments
        if command not in option_files("command"):
            advice = suggest(command, option_files("command"))
            raise GraphbenchError(
                f"there is no command {command}. {advice} Settings are written key=value."
            )
    if "--help" in arguments or "-h" in arguments:
        print(help_text(command, arguments))
        return 0

    from graphbench.cli.launch import launch

    return launch([f"command={command}", *arguments] if command else arguments)
