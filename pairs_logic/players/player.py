"""Simulated players. Their parameters are assumptions; nothing here was measured on people."""

from collections.abc import Hashable
from dataclasses import dataclass

from noguess_core.arguments import Range
from noguess_core.settings import check_settings, setting

from ..game.rules import ADDS, require

TIPS = ("empty_rows", "check_wrap", "hold_adds", "mind_fives")
PLANNING = "look_ahead"
_CHANCE = Range(0, 1, "a chance")
_OVERLOOKING = Range(0, 0.99, "a chance")
"""A player with nothing left to spend looks until it finds a pair, so it must be able to."""


@dataclass(frozen=True)
class Player:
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
}
DESCRIPTIONS = {
    "random": "sees every pair and plans nothing",
    "novice": "overlooks many pairs and seldom heeds the tips",
    "regular": "overlooks some pairs and heeds the tips about half the time",
    "expert": "overlooks few pairs and heeds the tips, but plans nothing",
    "planner": "sees as well as expert, and prefers the pair that leaves the most pairs",
}
