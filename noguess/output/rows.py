"""A result on its way out, and how a command wants its results laid out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from ..errors import Exit
from .keys import Result

Shown = TypeVar("Shown", bound=Result, contravariant=True)


class Row(msgspec.Struct, gc=False):
    result: Result
    status: Exit = Exit.OK
    detail: Callable[[], str] | None = None
    """A drawing or a walkthrough, made only if a table shows it."""
    tally: str | None = None
    """For a failure of a kind that the closing line counts apart: its words there."""
    fault: tuple[str, str] | None = None
    """For an invalid record: the place and the cause."""

    @property
    def invalid(self) -> bool:
        return self.status is Exit.BAD_INPUT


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
