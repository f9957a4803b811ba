"""The error that users see as one short message, without a traceback."""

import difflib
import sys
from collections.abc import Iterable


class GraphbenchError(Exception):
    """Bad input, or a combination that cannot run. The message names the cause and the remedy."""


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them all when none is near."""
    by_lower_case = {option.lower(): option for option in known}
    nearest = difflib.get_close_matches(name.lower(), by_lower_case, n=1)
    if nearest:
        return f"Did you mean {by_lower_case[nearest[0]]}?"
    return f"Choose from: {', '.join(by_lower_case.values()) or '(none)'}."


def warn(message: str) -> None:
    print(f"note: {message}", file=sys.stderr)
