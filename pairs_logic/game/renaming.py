"""Deals that are the same but for the names of their digits."""

from .position import Position

_FIVE = 5


def fingerprint(position: Position) -> tuple[int, bytes]:
    """Return a key that a deal shares with just its renamed copies.

    Swapping a family's two digits, or exchanging the families other than the fives, changes no
    pair. So the families are numbered in the order met, each starting with its lower digit.
    """
    names, family = {0: 0, _FIVE: _FIVE}, 0
    for digit in position.cells:
        if digit not in names:
            family += 1
            names[digit], names[10 - digit] = family, 10 - family
    return position.rules.columns, bytes(map(names.__getitem__, position.cells))
