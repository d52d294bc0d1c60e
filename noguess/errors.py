"""How a call ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum


class Status(IntEnum):
    """How a record or a whole call went. Of several, the highest wins."""

    OK = 0
    FAILED = 1
    BAD_INPUT = 2

    @classmethod
    def of(cls, passed: bool) -> "Status":
        return cls.OK if passed else cls.FAILED


class UserError(Exception):
    """A call can't be carried out as it was asked. The message names the place and the cause."""


@contextmanager
def errors_name(place: str) -> Iterator[None]:
    """Turn a ValueError into a UserError that names an option or a file."""
    try:
        yield
    except ValueError as error:
        raise UserError(f"{place}: {error}") from None
