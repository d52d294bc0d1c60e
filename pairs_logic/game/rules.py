"""The rules of Pairs as data, and the limits on a board."""

from dataclasses import dataclass
from enum import StrEnum

from noguess_core.arguments import Range, Requirements, is_like_number
from noguess_core.settings import check_settings, setting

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


class HintShows(StrEnum):
    RANDOM = "random"
    FIRST = "first"
    MOST_PAIRS = "most-pairs"


require = Requirements(DealError, DealError, is_like_number)
ADDS, _HINTS, _POINTS = Range(0, MAX_ADDS), Range(0, MAX_HINTS), Range(0, MAX_POINTS)


@dataclass(frozen=True)
class Rules:
    """The config, `pairs compare` and compiled code all get their rules from these fields."""

    columns: int = setting(9, "assumed: squares in a row", Range(1, MAX_COLUMNS))
    rows: int = setting(5, "rows in a fresh deal", Range(1, MAX_SQUARES))
    adds: int = setting(5, "adds a level, unless a record has adds_left", ADDS)
    starting_hints: int = setting(1, "hints at the start, unless a record has hints_left", _HINTS)
    hints_earned: int = setting(1, "hints for each level cleared", _HINTS)
    diagonals: bool = setting(True, "whether numbers connect along diagonals")
    copies_start: CopiesStart = setting(
        CopiesStart.AFTER_LAST_SQUARE, "assumed; or after-last-number, new-row"
    )
    add_when: AddWhen = setting(AddWhen.ANY_TIME, "assumed; or no-pair")
    short_row_pays: bool = setting(True, "assumed: an emptied short last row pays row_points")
    idle_hint_spent: bool = setting(False, "assumed: whether a hint is spent when there is no pair")
    pair_points: int = setting(10, "for each pair", _POINTS)
    row_points: int = setting(40, "for each removed row", _POINTS)
    clear_points: int = setting(500, "for clearing the level", _POINTS)
    unused_add_points: int = setting(50, "for each add left when the level is cleared", _POINTS)
    emptied_rows_stay: bool = setting(
        False, "whether an emptied row stays on the board; it pays either way"
    )
    max_rows: int = setting(
        0, "an add that would make more rows isn't allowed; 0 for no cap", Range(0, MAX_SQUARES)
    )
    unlimited_adds: bool = setting(False, "whether only max_rows limits the adds")
    gap_bonus: int = setting(0, "on top of pair_points, for a pair across cleared squares", _POINTS)
    diagonal_bonus: int = setting(0, "likewise, on a diagonal", _POINTS)
    wrap_bonus: int = setting(0, "likewise, on the wrap", _POINTS)
    hints_bank: bool = setting(True, "whether unused hints are kept for the next level")
    max_hints: int = setting(0, "assumed: the most hints taken into a level; 0 for no cap", _HINTS)
    hint_shows: HintShows = setting(
        HintShows.RANDOM, "assumed; or first in reading order, or most-pairs left after it"
    )
    retry_lost_level: bool = setting(
        False, "assumed: whether a lost level is played again; if not, the run ends"
    )

    def __post_init__(self) -> None:
        check_settings(self, require)
        if self.unlimited_adds and not self.max_rows:
            raise DealError("unlimited_adds needs a cap on the rows: set max_rows")

    def points_for(self, connection: Connection) -> int:
        bonuses = {
            Connection.GAP: self.gap_bonus,
            Connection.DIAGONAL: self.diagonal_bonus,
            Connection.WRAP: self.wrap_bonus,
        }
        return self.pair_points + bonuses.get(connection, 0)

    def hints_after_clearing(self, unused: int) -> int:
        """Those with which the next level starts. A lost level's unused hints just stay."""
        hints = unused * self.hints_bank + self.hints_earned
        return min(hints, self.max_hints or hints)

    @property
    def has_bonuses(self) -> bool:
        return bool(self.gap_bonus or self.diagonal_bonus or self.wrap_bonus)

    def points_for_clearing(self, adds_left: int) -> int:
        return self.clear_points + (
            0 if self.unlimited_adds else self.unused_add_points * adds_left
        )


STANDARD = Rules()
