"""Hand freed memory back to the system."""

import ctypes
import sys


def release_freed_memory() -> None:
    """glibc keeps the gaps that batches of many sizes leave in its heap, so the process would seem to grow."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
