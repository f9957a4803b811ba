"""Progress: a bar on a terminal, and elsewhere a line now and then."""

import multiprocessing
import sys
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

FIRST_LINE_SECONDS, LONGEST_GAP_SECONDS = 15.0, 300.0


@dataclass
class Log:
    """Where this process is in its loops. The gaps double, so that a long run's log stays short."""

    places: list[str] = field(default_factory=list)
    start: float = 0
    due: float = 0

    def tick(self) -> None:
        elapsed = time.time() - self.start
        if elapsed >= self.due and not has_bars():
            self.due = elapsed + min(elapsed, LONGEST_GAP_SECONDS)
            over_the_bar = "\r\033[K" if sys.stderr.isatty() else ""
            line = f"{over_the_bar}After {elapsed:.0f} s: {', '.join(self.places)}."
            print(line, file=sys.stderr, flush=True)


_log = Log()


def progress(items: Collection[T], label: str, *, after_seconds: float = 0) -> Iterable[T]:
    """`after_seconds` keeps the bar of a short loop hidden."""
    if has_bars():
        from tqdm import tqdm

        return tqdm(items, label, leave=False, delay=after_seconds, dynamic_ncols=True)
    return _logged(items, label)


def has_bars() -> bool:
    return sys.stderr.isatty() and multiprocessing.parent_process() is None


@contextmanager
def at(label: str, index: int, total: int, since: float) -> Iterator[None]:
    """Work on one item of a loop that began at the time `since`."""
    if not _log.places and since != _log.start:
        _log.start, _log.due = since, FIRST_LINE_SECONDS
    place = f"{label} {index + 1} of {total}"
    _log.places.append(place)
    try:
        _log.tick()
        yield
    finally:
        _log.places.remove(place)


def _logged(items: Collection[T], label: str) -> Iterator[T]:
    since = time.time()
    for index, item in enumerate(items):
        with at(label, index, len(items), since):
            yield item


def announce(line: str) -> None:
    if sys.stderr.isatty():
        print(line, file=sys.stderr)
