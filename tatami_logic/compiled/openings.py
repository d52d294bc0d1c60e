"""A round's openings, and the counts that a grade is made of."""

from typing import Annotated, NamedTuple

import numpy as np

from noguess_core.compiling.bits import lowest, only_if, wide

from ..model.terms import TECHNIQUES, TIERS, Square
from .grid import (
    NUMBER_MASK,
    SQUARE_MASK,
    SQUARES,
    Integers,
    square_at,
    square_of,
)
from .jit import Records, dtype_of, inlined, inner, new_records
from .rounds import REMOVE_AROUND_WRITTEN, REMOVE_BY_COUNTING, RoundNotes
from .techniques import LAST_NUMBER, TEACHING_ORDER, TechniqueBits

PAD_TAPS = 2
"""A square, then its number on the pad. Stepping through 1, 2, ... is cheaper only for a 1."""

_REMOVING_ORDER = REMOVE_AROUND_WRITTEN + REMOVE_BY_COUNTING
_TIER_CODES = len(TIERS) + 1


class RoundCounts:
    """The counts for one board."""

    rounds: Annotated[int, np.int64]
    lone_openings: Annotated[int, np.int64]
    taps: Annotated[int, np.int64]
    left: Annotated[int, np.int64]  # the squares still empty at the end
    swept: Annotated[Integers, np.int64, len(TIERS)]
    passes: Annotated[Integers, np.int64, 2]  # of line-fill, and of what-if
    swept_beyond: Annotated[Integers, np.int64, 2]
    uses: Annotated[Integers, np.int64, len(TECHNIQUES)]  # in teaching order


class Opening:
    """A square that this round writes, if it has a writer."""

    writer: Annotated[int, TechniqueBits]
    credited: Annotated[int, TechniqueBits]  # the writer, and those whose removals it needs
    number: Annotated[int, np.uint8]


class Openings:
    count: Annotated[int, np.int64]
    squares: Annotated[Integers, np.int16, SQUARES]
    by_square: Annotated[Records[Opening], dtype_of(Opening), SQUARES]
    removers: Annotated[int, np.int64]  # the techniques whose removals this round may rest on
    mat_length: Annotated[int, np.int64]
    lone_count: Annotated[int, np.int64]  # of all boards so far


class Sweeps(NamedTuple):
    counts: Records[RoundCounts]
    lone_openings: Integers  # each one's round, tier and square as one number, board after board
    openings: Records[Openings]  # one, for the round under way


def new_sweeps(cells: list[bytes]) -> Sweeps:
    lone_openings = np.zeros(sum(map(len, cells)), np.int32)
    return Sweeps(new_records(RoundCounts, len(cells)), lone_openings, new_records(Openings))


def lone_opening(code: int) -> tuple[int, int, Square]:
    """The round, the tier and the square."""
    round_and_tier, square = divmod(code, SQUARES)
    return *divmod(round_and_tier, _TIER_CODES), square_of(square)


@inlined
def _first_of(order: tuple[int, ...], techniques: int) -> int:
    first = wide(0)
    for technique in order:
        first |= only_if(first == 0, techniques & technique)
    return first


@inner
def note_openings(
    openings: Openings,
    notes: RoundNotes,
    technique: int,
    line: int,
    number: int,
    scope: int,
    taken: int,
) -> None:
    """As a `Use`. An opening is credited to the first technique, in teaching order, to write it."""
    credited, scope = technique, only_if(openings.removers != 0, scope)
    while scope:
        square = square_at(line, lowest(scope)) & SQUARE_MASK
        scope &= scope - 1
        credited |= _first_of(
            _REMOVING_ORDER, notes.cause[square, number & NUMBER_MASK] & openings.removers
        )
        for other in range(openings.mat_length if technique == LAST_NUMBER else 0):
            credited |= _first_of(_REMOVING_ORDER, notes.cause[square, other] & openings.removers)
    while taken:
        square = square_at(line, lowest(taken)) & SQUARE_MASK
        taken &= taken - 1
        opening = openings.by_square[square]
        openings.squares[openings.count & SQUARE_MASK] = square
        openings.count += opening.writer == 0
        writer = _first_of(TEACHING_ORDER, opening.writer | technique)
        opening.credited = only_if(writer == opening.writer, opening.credited) | only_if(
            writer == technique, credited
        )
        opening.writer, opening.number = writer, number


@inner
def count_openings(sweeps: Sweeps, counts: RoundCounts, tier: int) -> None:
    """At the end of a round. One that went on in passes has tier 0, and is no bottleneck."""
    openings = sweeps.openings[0]
    for index in range(openings.count):
        opening = openings.by_square[openings.squares[index] & SQUARE_MASK]
        counts.taps += PAD_TAPS - (opening.number == 0)
        opening.writer = 0
        for rank in range(len(TEACHING_ORDER)):
            counts.uses[rank] += opening.credited & TEACHING_ORDER[rank] != 0
    if tier and openings.count == 1:
        code = (counts.rounds * _TIER_CODES + tier) * SQUARES + openings.squares[0]
        sweeps.lone_openings[openings.lone_count] = code
        counts.lone_openings += 1
        openings.lone_count += 1
