"""The phrases that notes and errors share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from graphbench.errors import GraphbenchError


def counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{'' if count == 1 else plural}"


def shown(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= 40 else f"{text[:37]}...")


def listed(values: Sequence[object], most: int = 6) -> str:
    return ", ".join(map(shown, values[:most])) + (", ..." if len(values) > most else "")


@contextmanager
def reading(path: object, kind: str) -> Iterator[None]:
    """Libraries meet a damaged file with exceptions of every class. Each becomes one message."""
    try:
        yield
    except GraphbenchError:
        raise
    except Exception as error:
        cause = str(error).strip().partition("\n")[0][:150] or type(error).__name__
        raise GraphbenchError(
            f"cannot read {path} as {kind} ({cause}). Save it again, or set data.format if it is "
            "in another format."
        ) from error
