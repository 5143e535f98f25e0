"""The exceptions, one for each way in which the library fails."""

from __future__ import annotations


class Error(Exception):
    """A failure, with its place if it has one.

    `file` is a path, or what else was being read, such as "position". Lines and columns count from
    1. Each is None where there is none.
    """

    def __init__(
        self,
        cause: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place}: {self.cause}" if place else self.cause


class InputError(Error, ValueError):
    """Malformed text, or an unknown name."""


class IllegalMoveError(Error, ValueError):
    """A move or an action that the position does not allow."""


class ArgumentError(Error, ValueError):
    """A number out of range, or an object of another game."""


class FileError(Error, OSError):
    """A file could not be read."""


class LimitError(Error):
    """Past a limit, which the cause names."""


class BudgetError(LimitError):
    """A sandbox ran out of work, time or memory."""


class UnsupportedError(Error):
    """This needs igraph or Expat, and the package was built without."""


_OUT_OF_MEMORY = 4
_BY_STATUS = {
    1: InputError,
    2: IllegalMoveError,
    3: LimitError,
    5: FileError,
    6: ArgumentError,
    9: BudgetError,
    10: UnsupportedError,
}


def _from_status(status: int, cause: str, file: str, line: int, column: int) -> Exception:
    """The exception for a bg_error."""
    if status == _OUT_OF_MEMORY:
        return MemoryError(cause)
    return _BY_STATUS.get(status, Error)(cause, file or None, line or None, column or None)
