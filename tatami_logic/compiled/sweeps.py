"""Solve `logic` boards round by round, and count what a grade is made of."""

from typing import Annotated, NamedTuple

import numpy as np

from noguess_core.compiling.bits import lowest, wide

from ..model.terms import TECHNIQUES, TIERS
from .grid import (
    ROOM_HEADER,
    SQUARES,
    STRIDE,
    Bytes,
    Integers,
    RoomMasks,
    as_array,
    column_of,
    load_room,
    row_of,
    square_at,
)
from .jit import Records, entry, inlined, inner, new_records
from .rounds import RoundNotes, RoundWorkspace, Use, round_workspace, survey
from .techniques import LAST_NUMBER, TechniqueBits

_TEACHING_ORDER = tuple(technique.bit for technique in TECHNIQUES)


class Tally:
    """The counts for one board."""

    rounds: Annotated[int, np.int64]
    lone_openings: Annotated[int, np.int64]
    swept: Annotated[Integers, np.int64, len(TIERS)]
    uses: Annotated[Integers, np.int64, len(TECHNIQUES)]  # in teaching order


class LoneOpening:
    """The only square that a round writes."""

    round_number: Annotated[int, np.int16]
    tier: Annotated[int, np.int16]
    index: Annotated[int, np.int16]  # in reading order


class Opening:
    """A square that this round writes, if it has a writer."""

    writer: Annotated[int, TechniqueBits]
    credited: Annotated[int, TechniqueBits]  # the writer, and those whose removals it needs
    cell: Annotated[int, np.uint8]


class Sweeps(NamedTuple):
    tallies: Records[Tally]
    lone_openings: Records[LoneOpening]  # board after board, as many as each tally says


def sweep(rooms: list[bytes], cells: list[bytes], allowed: int) -> Sweeps:
    packed, givens = as_array(b"".join(rooms)), as_array(b"".join(cells))
    sweeps = Sweeps(new_records(Tally, len(cells)), new_records(LoneOpening, len(givens)))
    sweep_all(packed, givens, allowed, round_workspace(), new_records(Opening, SQUARES), sweeps)
    return sweeps


@inlined
def _first_taught(techniques: int) -> int:
    for technique in _TEACHING_ORDER:
        if techniques & technique:
            return technique
    return 0


@inner
def _removers(room: RoomMasks, notes: RoundNotes, use: Use) -> int:
    """The techniques whose removals a use needs."""
    scope, removers = wide(use.scope), 0
    while scope:
        square = square_at(wide(use.line), lowest(scope))
        scope &= scope - 1
        for number in range(room.mat_length):
            if number == use.number or use.technique == LAST_NUMBER:
                removers |= notes.cause[square, number]
    return removers


@inner
def _gather_openings(room: RoomMasks, notes: RoundNotes, openings: Records[Opening]) -> None:
    """Credit each opening to the first technique, in teaching order, that writes it."""
    for index in range(notes.use_count):
        use = notes.uses[index]
        taken = wide(use.taken)
        while taken:
            opening = openings[square_at(wide(use.line), lowest(taken))]
            taken &= taken - 1
            writer = _first_taught(opening.writer | use.technique)
            if writer != opening.writer:
                opening.writer, opening.credited, opening.cell = writer, 0, use.number + 1
            if writer == use.technique:
                opening.credited |= writer | _removers(room, notes, use)


@inner
def _write_openings(
    room: RoomMasks, openings: Records[Opening], cells: Bytes, tally: Tally
) -> tuple[int, int]:
    """Write and tally the openings. Return how many there were, and where the last one is."""
    opened = index = 0
    for square in range(room.height * STRIDE):
        opening = openings[square]
        if opening.writer:
            opened, index = opened + 1, row_of(square) * room.width + column_of(square)
            cells[index], opening.writer = opening.cell, 0
            for rank in range(len(_TEACHING_ORDER)):
                tally.uses[rank] += opening.credited & _TEACHING_ORDER[rank] != 0
    return opened, index


@entry.vectorised
def sweep_all(
    packed: Bytes,
    givens: Bytes,
    allowed: int,
    workspace: RoundWorkspace,
    openings: Records[Opening],
    sweeps: Sweeps,
) -> None:
    room, grid, notes = workspace.rooms[0], workspace.grids[0], workspace.notes[0]
    start = listed = 0
    for index in range(len(sweeps.tallies)):
        load_room(room, packed[start + index * ROOM_HEADER :])
        tally, cells = sweeps.tallies[index], givens[start:]
        while True:
            tier = survey(room, grid, notes, cells, allowed)
            if not tier:
                break
            tally.rounds += 1
            tally.swept[tier - 1] += grid.empty
            _gather_openings(room, notes, openings)
            opened, lone_index = _write_openings(room, openings, cells, tally)
            if opened == 1:
                lone = sweeps.lone_openings[listed]
                lone.round_number, lone.tier, lone.index = tally.rounds, tier, lone_index
                tally.lone_openings += 1
                listed += 1
        start += room.height * room.width
