"""A result, and how a command wants its results laid out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from ..errors import Exit

Data = dict[str, Any]


class Row(msgspec.Struct):
    data: Data
    status: Exit = Exit.OK
    detail: Callable[[], str] | None = None
    """A drawing or a walkthrough, made only if a table shows it."""

    @property
    def invalid(self) -> bool:
        return self.status is Exit.BAD_INPUT


class Column(NamedTuple):
    title: str
    cell: Callable[[Data], object] | None = None
    """By default, the value whose key is the title."""
    numeric: bool = False


@dataclass(frozen=True)
class Layout:
    keys: Sequence[str]
    """The CSV columns. A dot leads into a nested result: `players.regular.win_rate`."""
    columns: Sequence[Column] = ()
    """The table's columns. With none, a table is each row's detail."""
    only_failures_if_long: bool = False
    footnote: str = ""


def percent(chance: float | None) -> str | None:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if chance is None:
        return None
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def rounded(value: float | None, places: int = 2) -> float | None:
    """Never a negative zero."""
    return None if value is None else round(value, places) + 0.0


def rounded_chance(chance: float | None) -> float | None:
    """To four significant digits, so that a small chance doesn't become none."""
    return None if chance is None else float(f"{chance:.4g}") + 0.0
