"""Progress bars, shown only on a terminal."""

import multiprocessing
import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(
    items: Iterable[T], label: str, *, total: int | None = None, after_seconds: float = 0
) -> Iterable[T]:
    if not sys.stderr.isatty() or multiprocessing.parent_process() is not None:
        return items
    from tqdm import tqdm

    return tqdm(items, label, total, leave=False, delay=after_seconds, dynamic_ncols=True)


def announce(line: str) -> None:
    if sys.stderr.isatty():
        print(line, file=sys.stderr)
