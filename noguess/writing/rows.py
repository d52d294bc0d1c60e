"""A result on its way out, and how a command wants its results laid out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from ..errors import Status
from ..reading.model import Record
from .account import Account
from .keys import Result
from .results import invalid

Shown = TypeVar("Shown", bound=Result, contravariant=True)


class Row(msgspec.Struct, gc=False):
    result: Result
    status: Status = Status.OK
    detail: Callable[[], str] | None = None
    """A drawing or a walkthrough, made only if a table shows it."""
    tally: str | None = None
    """For a failure of a kind that the closing line counts apart: its words there."""
    fault: tuple[str, str] | None = None
    """For a fault that a table tells only once: the record's place, and the cause."""
    account: Callable[[], Account] | None = None
    """What the viewer shows, made only if a page is written."""

    @property
    def invalid(self) -> bool:
        return self.status is Status.BAD_INPUT


@dataclass(frozen=True)
class Column(Generic[Shown]):
    title: str
    cell: Callable[[Shown], object] | None = None
    """By default, the field that the title names."""
    numeric: bool = False


@dataclass(frozen=True)
class Layout(Generic[Shown]):
    csv: Sequence[str]
    columns: Sequence[Column[Shown]] = ()
    """The table's columns. With none, a table is each row's detail."""
    only_failures_if_long: bool = False
    footnote: str | Callable[[], str] = ""
    """A function is called after the last row."""
    has_own_keys: bool = False
    has_viewer: bool = False
    """Whether its rows have accounts, and so can be written as a page."""


def invalid_row(record: Record, problem: str | None = None) -> Row:
    """Return the row of a record that can't be read, or that a call can't use for this reason."""
    result = invalid(record, problem)
    cause = result.reason.removeprefix(f"{record.place}: ")
    return Row(result, Status.BAD_INPUT, fault=(record.place, cause))
