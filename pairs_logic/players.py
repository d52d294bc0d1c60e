"""Simulated players. Their parameters are assumptions; nothing here was measured on people."""

from collections.abc import Hashable
from dataclasses import dataclass, fields

from .rules import MAX_ADDS, check_count, is_number, refusal

TIPS = ("empty_rows", "check_wrap", "hold_adds", "mind_fives")
PLANNING = "look_ahead"
MOST_OVERLOOKED = 0.99
"""A player with nothing left to spend looks until it finds a pair, so it must be able to."""


@dataclass(frozen=True)
class Player:
    """Each `overlook` is a chance per pair and look; each tip, a chance of heeding it per turn."""

    overlook_adjacent: float = 0.0
    overlook_gap: float = 0.0
    overlook_diagonal: float = 0.0
    overlook_wrap: float = 0.0
    empty_rows: float = 0.0
    check_wrap: float = 0.0
    hold_adds: float = 0.0
    mind_fives: float = 0.0
    impatience: float = 0.0
    """The chance of adding with just one or two pairs in sight, when not holding adds back."""
    opening_adds: int = 0
    look_ahead: float = 0.0
    """The chance per turn of preferring the pair that leaves the most pairs, whatever the tips."""

    def __post_init__(self) -> None:
        check_count("opening_adds", self.opening_adds, 0, MAX_ADDS)
        for each in fields(self):
            value = getattr(self, each.name)
            most = MOST_OVERLOOKED if each.name.startswith("overlook") else 1
            if each.type is float and not (is_number(value) and 0 <= value <= most):
                raise refusal(each.name, f"a chance from 0 to {most}", value)
            if not isinstance(value, Hashable):  # an array of no dimensions; players are cache keys
                object.__setattr__(self, each.name, float(value))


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
