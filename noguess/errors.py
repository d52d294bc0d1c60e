"""How a command ends."""

from enum import IntEnum


class Exit(IntEnum):
    """Of several, the highest wins."""

    OK = 0
    FAILED = 1
    BAD_INPUT = 2

    @classmethod
    def of(cls, passed: bool) -> "Exit":
        return cls.OK if passed else cls.FAILED


class UserError(Exception):
    """Ends the command with this message and exit status 2."""


class PipeClosed(Exception):
    """Whoever was reading the results has stopped."""


class Finished(Exception):
    """The only way to status 1, so that no library's own failure can look like a failing board."""

    def __init__(self, status: Exit) -> None:
        self.status = status
