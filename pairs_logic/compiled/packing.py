"""How a live number, and a pair, each fit in one integer.

From its high bits down, a live number holds its row, its column, whether it is above five, and its
family. A pair holds the indices of its two numbers among the live ones, the earlier one higher.
"""

from ..game.rules import MAX_COLUMNS, MAX_SQUARES
from .jit import inlined


def mask_for(largest: int) -> int:
    """Masking an index changes nothing, but spares numba's test for a negative one."""
    return (1 << largest.bit_length()) - 1


FIVES = 5
"""A family goes by its lower digit, so this is the last."""
FAMILY_BITS = FIVES.bit_length()
FAMILY_MASK = mask_for(FIVES)
ABOVE_FIVE = 1 << FAMILY_BITS
DIGIT_MASK = ABOVE_FIVE | FAMILY_MASK
COLUMN_SHIFT = DIGIT_MASK.bit_length()
COLUMN_MASK = mask_for(MAX_COLUMNS)
ROW_SHIFT = COLUMN_SHIFT + COLUMN_MASK.bit_length()
ONE_ROW = 1 << ROW_SHIFT
INDEX_MASK = mask_for(MAX_SQUARES)
FIRST_SHIFT = 32
AN_ADD = -1
"""A move is this, or a pair."""


def square_of(number: int) -> tuple[int, int]:
    """For Python: a live number's row and column, counted from 1."""
    return (number >> ROW_SHIFT) + 1, (number >> COLUMN_SHIFT & COLUMN_MASK) + 1


@inlined
def row_of(number: int) -> int:
    return number >> ROW_SHIFT & INDEX_MASK


@inlined
def column_of(number: int) -> int:
    return number >> COLUMN_SHIFT & COLUMN_MASK


@inlined
def ends_of(pair: int) -> tuple[int, int]:
    return pair >> FIRST_SHIFT & INDEX_MASK, pair & INDEX_MASK
