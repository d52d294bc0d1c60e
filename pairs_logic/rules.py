"""The rules of Pairs as data, and the limits on a board."""

from dataclasses import dataclass, fields
from enum import StrEnum

MAX_COLUMNS = 100
MAX_ADDS = 20
MAX_HINTS = 10_000
MAX_POINTS = 1_000_000
MAX_SQUARES = 65_536
"""The most squares that a board may have, or could grow to with the adds that it has left."""


class DealError(ValueError):
    """What was given is not a Pairs position. The message names the place and the cause."""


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

    def __post_init__(self) -> None:
        object.__setattr__(self, "copies_start", CopiesStart(self.copies_start))
        object.__setattr__(self, "add_when", AddWhen(self.add_when))
        for each in fields(self):
            if each.type is int:
                least, most = _RANGES.get(each.name, (0, MAX_POINTS))
                check_count(each.name, getattr(self, each.name), least, most)


def check_count(name: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise DealError(
            f"{name} must be a whole number from {least} to {most:,}, not {value!r:.30}"
        )


STANDARD = Rules()
