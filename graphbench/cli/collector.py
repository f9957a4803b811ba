"""Python's garbage collector, which would walk torch's objects over and over as they load."""

import gc

RARELY = 100_000  # allocations between collections; planning a large sweep does make garbage
USUAL = gc.get_threshold()


def collect_rarely() -> None:
    gc.set_threshold(RARELY)


def collect_as_usual() -> None:
    """What is loaded by now stays until the end, so it is never looked at again."""
    if gc.get_threshold()[0] == RARELY:
        gc.freeze()
        gc.set_threshold(*USUAL)
