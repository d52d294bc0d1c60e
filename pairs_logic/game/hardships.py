"""What sets a deal apart from random ones of its size, and goes with difficulty."""

from dataclasses import replace
from math import sqrt

from .plain_game import Game
from .position import Position
from .rules import require

MEASURED_SIZES = range(27, 64)
"""Of other sizes, nothing has been shown."""
ODD_FAMILIES_CORRELATION, OPENING_PAIRS_CORRELATION = 0.4, -0.2
"""Spearman's, with the difficulty of random standard deals. A test measures them afresh."""

_MATCH_CHANCE = 17 / 81  # of two random digits
_LOWEST_TENTH = 1.28  # standard deviations below the mean
_MANY_ODD_FAMILIES = 4


def hardships(position: Position) -> list[str]:
    """What makes a deal hard, in words. For a typical deal there is nothing to say."""
    require.instance("position", position, Position)
    if position.live not in MEASURED_SIZES:
        return []
    said, odd = [], len(position.odd_families)
    if odd >= _MANY_ODD_FAMILIES:
        usual = 2 + position.live % 2
        said.append(_told(f"{odd} odd families", usual, ODD_FAMILIES_CORRELATION))
    all_alike = replace(position, cells=bytes(map(bool, position.cells)))
    pairs, typical = len(Game(position).pairs()), len(Game(all_alike).pairs()) * _MATCH_CHANCE
    if pairs < typical - _LOWEST_TENTH * sqrt(typical * (1 - _MATCH_CHANCE)):
        few = f"{pairs} opening pair{'s' * (pairs != 1)}"
        said.append(_told(few, round(typical), OPENING_PAIRS_CORRELATION))
    return said


def _told(figure: str, typical: int, correlation: float) -> str:
    return f"{figure}, where {typical} is typical (correlation with difficulty: {correlation})"
