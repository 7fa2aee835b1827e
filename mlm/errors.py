"""Failures whose message is written for the person who asked."""

import errno


class LabError(Exception):
    """The message names the cause, and is safe to show."""


class InputError(LabError, ValueError):
    """The input has to change before it can be answered."""


class NoBlankError(InputError):
    def __init__(self, stray: str | None = None) -> None:
        """`stray` is a word whose underscore may have been meant as one."""
        misread = f"The underscore in “{stray}” was read as text. " if stray else ""
        super().__init__(f"{misread}Add a blank with [MASK] or _, as in: The [MASK] barked.")


class ModelError(LabError):
    """A model could not be downloaded, loaded or run, through no fault of the input."""


class BusyError(LabError):
    """Too much work is waiting already."""

    def __init__(self) -> None:
        super().__init__("The lab is busy. Try again in a few seconds.")


class CallerLeftError(LabError):
    """Nobody is waiting for this answer any more."""


def is_disk_full(error: BaseException) -> bool:
    """Libraries written in Rust give the system's error as text alone."""
    codes = (errno.ENOSPC, errno.EDQUOT, 112)  # the last is Windows's
    return getattr(error, "errno", None) in codes[:2] or any(f"(os error {code})" in str(error) for code in codes)
