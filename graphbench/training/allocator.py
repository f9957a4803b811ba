"""Keeping freed memory for the next step."""

import ctypes
import sys

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # see mallopt(3)
KEPT_BYTES, LARGEST_KEPT_BLOCK = 2**29, 2**25


def keep_freed_memory() -> None:
    """glibc hands a step's tensors back to the kernel, and the next step faults every page in
    again. That can be half of the time. The setting lasts as long as the process, so it is
    for the command line and its workers, never for a caller of the Python API.
    """
    if sys.platform == "linux":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_TRIM_THRESHOLD, KEPT_BYTES)
        mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT_BLOCK)
