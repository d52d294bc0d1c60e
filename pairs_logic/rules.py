"""The rules of Pairs as data, and the limits on a board and on arguments."""

from dataclasses import dataclass, fields
from decimal import Decimal
from enum import StrEnum
from numbers import Real
from typing import Any

import numpy as np

from .moves import Connection

MAX_COLUMNS = 100
MAX_ADDS = 20
MAX_HINTS = 10_000
MAX_POINTS = 1_000_000
MAX_SQUARES = 65_536
"""The most squares that a board may have, or could grow to with the adds that it has left."""


class DealError(ValueError):
    """A position or another argument is refused. The message names the place and the cause."""


class CopiesStart(StrEnum):
    AFTER_LAST_SQUARE = "after-last-square"
    AFTER_LAST_NUMBER = "after-last-number"
    NEW_ROW = "new-row"


class AddWhen(StrEnum):
    ANY_TIME = "any-time"
    NO_PAIR = "no-pair"


_RANGES = {
    "columns": (1, MAX_COLUMNS),
    "rows": (1, MAX_SQUARES),
    "adds": (0, MAX_ADDS),
    "starting_hints": (0, MAX_HINTS),
    "hints_earned": (0, MAX_HINTS),
    "max_rows": (0, MAX_SQUARES),
}


@dataclass(frozen=True)
class Rules:
    columns: int = 9
    rows: int = 5
    adds: int = 5
    starting_hints: int = 1
    hints_earned: int = 1
    diagonals: bool = True
    copies_start: CopiesStart = CopiesStart.AFTER_LAST_SQUARE
    add_when: AddWhen = AddWhen.ANY_TIME
    short_row_pays: bool = True
    idle_hint_spent: bool = False
    pair_points: int = 10
    row_points: int = 40
    clear_points: int = 500
    unused_add_points: int = 50
    emptied_rows_stay: bool = False
    """They still pay `row_points`."""
    max_rows: int = 0
    """An add that would make more rows isn't allowed. 0 for no cap."""
    unlimited_adds: bool = False
    gap_bonus: int = 0
    """On top of `pair_points`, as are the next two."""
    diagonal_bonus: int = 0
    wrap_bonus: int = 0
    hints_bank: bool = True
    """If not, each level after the first starts with just `hints_earned`."""

    def __post_init__(self) -> None:
        for each in fields(self):
            name, value = each.name, getattr(self, each.name)
            if each.type is int:
                check_count(name, value, *_RANGES.get(name, (0, MAX_POINTS)))
            elif each.type is bool:
                if not (is_number(value) and value in (0, 1)):
                    raise refusal(name, "True or False", value)
            elif isinstance(each.default, StrEnum):
                choices = type(each.default)
                if not (isinstance(value, str) and value in list(choices)):
                    raise refusal(name, f"one of {', '.join(choices)}", value)
                object.__setattr__(self, name, choices(value))
        if self.unlimited_adds and not self.max_rows:
            raise DealError("unlimited_adds needs a cap on the rows: set max_rows")

    def points_for(self, connection: Connection) -> int:
        bonuses = {
            Connection.GAP: self.gap_bonus,
            Connection.DIAGONAL: self.diagonal_bonus,
            Connection.WRAP: self.wrap_bonus,
        }
        return self.pair_points + bonuses.get(connection, 0)

    @property
    def has_bonuses(self) -> bool:
        return bool(self.gap_bonus or self.diagonal_bonus or self.wrap_bonus)

    def points_for_clearing(self, adds_left: int) -> int:
        return self.clear_points + (
            0 if self.unlimited_adds else self.unused_add_points * adds_left
        )


def refusal(name: str, expected: str, value: object) -> DealError:
    return DealError(f"{name} must be {expected}, not {value!r:.30}")


def check_count(name: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise refusal(name, f"a whole number from {least} to {most:,}", value)


def check_type(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise refusal(name, f"of type {kind.__name__}", value)


def is_number(value: Any) -> bool:
    """One real number, Python's or numpy's. Bools count, and NaN is left to fail a comparison."""
    if isinstance(value, (np.ndarray, np.generic)):
        return value.ndim == 0 and value.dtype.kind in "biuf"
    if isinstance(value, Decimal):
        return not value.is_nan()  # comparing this NaN raises
    return isinstance(value, (int, float, Real))


STANDARD = Rules()
