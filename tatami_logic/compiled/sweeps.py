"""Solve `logic` boards round by round, and count what a grade is made of."""

from typing import Any, TypeAlias

import numpy as np

from ..terms import TECHNIQUES
from .bits import lowest, wide
from .grid import (
    ROOM_HEADER,
    SQUARES,
    STRIDE,
    Bytes,
    Grid,
    Records,
    Room,
    as_array,
    column_of,
    load_room,
    row_of,
    square_at,
)
from .jit import entry, inner, spliced
from .rounds import LINE, NUMBER, SCOPE, TAKEN, TECHNIQUE, Round, round_workspace, survey
from .techniques import LAST_NUMBER

TALLY = np.dtype(
    [("rounds", np.int64), ("swept", np.int64, 3), ("uses", np.int64, len(TECHNIQUES))], align=True
)
# For each square: the round that wrote it, if alone, and that round's tier.
BOTTLENECK = np.dtype([("round", np.int16), ("tier", np.int16)], align=True)
OPENING = np.dtype([("writer", np.uint8), ("parts", np.uint8), ("cell", np.uint8)])
Tally: TypeAlias = Any


def sweep(rooms: list[bytes], cells: list[bytes], allowed: int) -> tuple[Records, Records]:
    """A tally for each board, and a bottleneck record for each square of each board."""
    givens = as_array(b"".join(cells))
    tallies, bottlenecks = np.zeros(len(cells), TALLY), np.zeros(len(givens), BOTTLENECK)
    packed, openings = as_array(b"".join(rooms)), np.zeros(SQUARES, OPENING)
    _sweep_all(packed, givens, allowed, *round_workspace(), openings, tallies, bottlenecks)
    return tallies, bottlenecks


@inner
def _removers(room: Room, found: Round, index: int) -> int:
    """The techniques whose removals a use needs."""
    noted = found.uses[index]
    scope, parts = wide(noted[SCOPE]), 0
    while scope:
        square = square_at(noted[LINE], lowest(scope))
        scope &= scope - 1
        for number in range(room.mat_length):
            if number == noted[NUMBER] or noted[TECHNIQUE] == LAST_NUMBER:
                parts |= found.cause[square, number]
    return parts


@inner
def _gather_openings(room: Room, found: Round, openings: Records) -> None:
    """Credit each opening to the first technique, in teaching order, that writes it."""
    for index in range(found.count):
        noted = found.uses[index]
        taken, technique = wide(noted[TAKEN]), noted[TECHNIQUE]
        while taken:
            opening = openings[square_at(noted[LINE], lowest(taken))]
            taken &= taken - 1
            if not opening.writer or technique < opening.writer:
                opening.writer, opening.parts, opening.cell = technique, 0, noted[NUMBER] + 1
            if technique == opening.writer:
                opening.parts |= technique | _removers(room, found, index)


@spliced
def _sweep_board(
    room: Room,
    grid: Grid,
    found: Round,
    cells: Bytes,
    allowed: int,
    openings: Records,
    tally: Tally,
    bottlenecks: Records,
) -> None:
    while True:
        tier = survey(room, grid, found, cells, allowed)
        if not tier:
            return
        tally.rounds += 1
        tally.swept[tier - 1] += grid.empty
        _gather_openings(room, found, openings)
        opened = at = 0
        for square in range(room.height * STRIDE):
            opening = openings[square]
            if opening.writer:
                opened, at = opened + 1, row_of(square) * room.width + column_of(square)
                cells[at], opening.writer = opening.cell, 0
                for technique in range(len(tally.uses)):
                    tally.uses[technique] += opening.parts >> technique & 1
        if opened == 1:
            bottlenecks[at].round, bottlenecks[at].tier = tally.rounds, tier


@entry
def _sweep_all(
    packed: Bytes,
    cells: Bytes,
    allowed: int,
    rooms: Records,
    grids: Records,
    rounds: Records,
    openings: Records,
    tallies: Records,
    bottlenecks: Records,
) -> None:
    room, grid, found, start = rooms[0], grids[0], rounds[0], 0
    for index in range(len(tallies)):
        load_room(room, packed[start + index * ROOM_HEADER :])
        tally, marks = tallies[index], bottlenecks[start:]
        _sweep_board(room, grid, found, cells[start:], allowed, openings, tally, marks)
        start += room.height * room.width
