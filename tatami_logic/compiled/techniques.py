"""The eight techniques, each written once.

A board is a room divided into straight mats of length k. It is finished when

1. each of 1 to k appears once in each mat;
2. each line (row or column) has each number equally often: its quota, length / k;
3. no two equal numbers share an edge.

A technique looks at one number along one line. Its arguments are masks with a bit for each square
of that line: `can` has the squares that can hold the number, `written` those among them where it
is written. It returns the squares that lose the number, or those that take it, and changes nothing.
"""

import numpy as np

from noguess_core.compiling.bits import count, mirrored, only_if

from ..model.terms import TECHNIQUES, Technique
from .jit import inlined

TOUCH = Technique.TOUCH.bit
MAT_TAKEN = Technique.MAT_TAKEN.bit
LAST_NUMBER = Technique.LAST_NUMBER.bit
MAT_PLACE = Technique.MAT_PLACE.bit
LINE_FULL = Technique.LINE_FULL.bit
LINE_NEEDS = Technique.LINE_NEEDS.bit
MAT_SUPPLY = Technique.MAT_SUPPLY.bit
RUN_SPACING = Technique.RUN_SPACING.bit
TEACHING_ORDER = tuple(technique.bit for technique in TECHNIQUES)
EVERY_TECHNIQUE = sum(technique.bit for technique in Technique)

TechniqueBits = np.int16
"""How a record stores a technique or a set of them. There is room for fifteen."""

_EVEN_SQUARES = 0x55555555


@inlined
def touch(can: int, square: int) -> int:
    """Lose: the squares on either side of a written one."""
    return can & (square << 1 | square >> 1)


@inlined
def mat_taken(can: int, square: int, mat: int) -> int:
    """Lose: the other squares of a written square's mat."""
    return can & mat & ~square


@inlined
def last_number(candidates: int) -> int:
    """Take: a square's only candidate. Here alone, the masks have a bit for each number."""
    return only_if(count(candidates) == 1, candidates)


@inlined
def mat_place(can: int, written: int, mat: int) -> int:
    """Take: the only square of a mat that can hold the number."""
    return only_if(count(can & mat) == 1, can & mat & ~written)


@inlined
def line_full(can: int, written: int, quota: int) -> int:
    """Lose: the other squares of a line that has its quota written."""
    return only_if(count(written) == quota, can & ~written)


@inlined
def line_needs(can: int, written: int, quota: int) -> int:
    """Take: all the squares that can hold the number, when they just make up the quota."""
    return only_if(count(can) == quota, can & ~written)


@inlined
def mat_supply(can: int, written: int, rest: int, rest_quota: int) -> tuple[int, int]:
    """(Lose, take): line counting on the rest of a line, outside the mats that lie along it."""
    can, written = can & rest, written & rest
    return line_full(can, written, rest_quota), line_needs(can, written, rest_quota)


@inlined
def _spaced(can: int) -> int:
    """The 1st, 3rd, 5th... square of each run, which is as many as fit without touching."""
    starts = can & ~(can << 1)
    from_even = can & ~(can + (starts & _EVEN_SQUARES))  # adding to a run's start clears the run
    return from_even & _EVEN_SQUARES | can & ~from_even & ~_EVEN_SQUARES


@inlined
def run_spacing(can: int, written: int, quota: int) -> int:
    """Take: every other square of the odd runs, when the runs fit exactly the quota."""
    spaced = _spaced(can)
    from_either_end = spaced & mirrored(_spaced(mirrored(can)))  # they agree only in an odd run
    return only_if(count(spaced) == quota, from_either_end & ~written)
