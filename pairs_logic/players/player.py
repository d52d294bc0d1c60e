"""Simulated players. The stock ones' habits are assumptions, and weren't measured on people."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from noguess_core.arguments import Range
from noguess_core.settings import check_settings, setting

from ..game.rules import ADDS, require

TIPS = ("empty_rows", "check_wrap", "hold_adds", "mind_fives")
PLANNING = "look_ahead"
_CHANCE = Range(0, 1, "a chance")
_OVERLOOKING = Range(0, 0.99, "a chance")
"""A player with nothing left to spend looks until it finds a pair, so it must be able to."""


MOST_WEIGHT = 50


def _weight(comment: str) -> Any:
    return setting(0.0, f"assumed: weight {comment}", Range(-MOST_WEIGHT, MOST_WEIGHT, "a weight"))


@dataclass(frozen=True)
class Player:
    """What a simulated player overlooks, when it adds, and which of the pairs in sight it takes.

    On a turn when it heeds no tip, it draws a pair with odds of e to the sum of its weights.
    """

    overlook_adjacent: float = setting(
        0.0, "assumed: chance per look of missing a pair that shares an edge", _OVERLOOKING
    )
    overlook_gap: float = setting(0.0, "assumed: likewise, across cleared squares", _OVERLOOKING)
    overlook_diagonal: float = setting(0.0, "assumed: likewise, on a diagonal", _OVERLOOKING)
    overlook_wrap: float = setting(0.0, "assumed: likewise, on the wrap", _OVERLOOKING)
    empty_rows: float = setting(0.0, "assumed: chance per turn of aiming to empty a row", _CHANCE)
    check_wrap: float = setting(0.0, "assumed: chance per look of checking the wrap", _CHANCE)
    hold_adds: float = setting(0.0, "assumed: chance of resisting an impatient add", _CHANCE)
    mind_fives: float = setting(
        0.0, "assumed: chance per turn of taking or freeing a five", _CHANCE
    )
    impatience: float = setting(
        0.0, "assumed: chance of wanting an add with one or two pairs in sight", _CHANCE
    )
    opening_adds: int = setting(0, "assumed: adds used before anything else", ADDS)
    look_ahead: float = setting(
        0.0, "assumed: chance per turn of preferring the pair that leaves the most pairs", _CHANCE
    )
    idle_adds: float = setting(0.0, "assumed: chance per turn of adding, whatever it sees", _CHANCE)
    wanders: float = setting(0.0, "assumed: chance per turn of ignoring the weights below", _CHANCE)
    from_top: float = _weight("for each place earlier in reading order")
    from_bottom: float = _weight("for each place later, going by its second number")
    onward: float = _weight("for each place earlier, reading on from the last pair's start")
    onward_from_end: float = _weight("likewise, from the last pair's end")
    near_last: float = _weight("for each half square nearer to the last pair")
    beside_last: float = _weight("for each step that an end is nearer to an end of the last pair")
    from_left: float = _weight("for each column further left")
    short: float = _weight("for each square less between its ends")
    across_gap: float = _weight("for a pair across cleared squares")
    on_diagonal: float = _weight("for a pair on a diagonal")
    on_wrap: float = _weight("for a pair on the wrap")
    upright: float = _weight("for a pair in one column")
    equal_digits: float = _weight("for two equal digits")
    low_digits: float = _weight("for each step from 5 towards 1 and 9")
    fives_first: float = _weight("for a pair that takes or frees a five")
    sparse_rows: float = _weight("for each number less that it leaves in its row")
    empties_row: float = _weight("for a pair that empties a row")
    top_rows: float = _weight("for each row higher")
    central: float = _weight("for each half square nearer to the middle of the board")
    leaves_pairs: float = _weight("for each pair more that it leaves")
    fitted_to: int = setting(0, "logged games that it was fitted to", Range())

    def __post_init__(self) -> None:
        check_settings(self, require)
        for name, value in list(vars(self).items()):
            if not isinstance(value, Hashable):  # an array of no dimensions; players are cache keys
                object.__setattr__(self, name, float(value))


RANDOM = Player()
"""Sees every pair, picks uniformly among them, and adds only when there is none."""

PLAYERS = {
    "random": RANDOM,
    "novice": Player(0.10, 0.30, 0.50, 0.80, 0.1, 0.1, 0.4, 0.1, impatience=0.1),
    "regular": Player(0.03, 0.12, 0.25, 0.60, 0.5, 0.6, 0.8, 0.5, impatience=0.1),
    "expert": Player(0.01, 0.03, 0.08, 0.40, 0.9, 0.95, 1.0, 0.9, impatience=0.1),
    "planner": Player(0.01, 0.03, 0.08, 0.40, 0.0, 0.95, 1.0, 0.0, impatience=0.1, look_ahead=1.0),
    "scanner": Player(0.03, 0.12, 0.25, 0.60, 0.0, 0.6, 0.8, 0.0, impatience=0.1, from_top=20.0),
}
DESCRIPTIONS = {
    "random": "sees every pair and plans nothing",
    "novice": "overlooks many pairs and seldom heeds the tips",
    "regular": "overlooks some pairs and heeds the tips about half the time",
    "expert": "overlooks few pairs and heeds the tips, but plans nothing",
    "planner": "sees as well as expert, and prefers the pair that leaves the most pairs",
    "scanner": "sees as well as regular, and takes the first pair that it sees from the top",
}
