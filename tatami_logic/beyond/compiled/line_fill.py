"""line-fill: a candidate goes if no way to fill its line uses it.

Each mat along a line supplies one of every number, so only the rest of the line is counted.
"""

from typing import Annotated

import numpy as np

from noguess_core.compiling.bits import count, lowest, wide

from ...compiled.grid import STRIDE, Integers
from ...compiled.jit import Records, entry, inlined, inner
from ...model.room import MAX_MAT

MOST_WAYS_KEPT = 7

_NEED_BITS = 4  # a quota is at most 15
_NEED_MASK = (1 << _NEED_BITS) - 1
_ONE_OF_EACH = sum(1 << _NEED_BITS * number for number in range(MAX_MAT))
_SLOT_BITS = 12
_SLOTS = 1 << _SLOT_BITS
_SCATTER = np.uint64(0x9E3779B97F4A7C15)
_DISCARDED_BITS = np.uint64(64 - _SLOT_BITS)


class Filling:
    """One line, and a search for ways to fill it. Candidates have a bit for each number."""

    length: Annotated[int, np.int64]
    mat_length: Annotated[int, np.int64]
    rest: Annotated[int, np.int64]  # the squares outside the mats that lie along the line
    candidates: Annotated[Integers, np.int64, STRIDE]
    nodes_left: Annotated[int, np.int64]  # below 0, nothing that the search says can be trusted

    used: Annotated[Integers, np.int64, STRIDE]  # the candidates in the ways found
    ways: Annotated[Integers, np.uint8, (MOST_WAYS_KEPT, STRIDE)]

    can: Annotated[Integers, np.int64, MAX_MAT]  # by number: the rest's squares that can hold it
    way: Annotated[Integers, np.int64, STRIDE]
    # On reaching each square:
    needs: Annotated[Integers, np.int64, STRIDE]  # how many of each number the rest still needs
    barred: Annotated[Integers, np.int64, STRIDE]  # the number before it, and those in its mat
    untried: Annotated[Integers, np.int64, STRIDE]
    found_before: Annotated[Integers, np.int64, STRIDE]

    search: Annotated[int, np.int64]  # counts searches, so that old dead ends needn't be erased
    dead_end: Annotated[Integers, np.int64, _SLOTS]
    dead_in: Annotated[Integers, np.int64, _SLOTS]


@inlined
def runs_fit(can: int) -> int:
    """How many of a number these squares can take, with no two touching."""
    fit = 0
    while can:
        can &= ~(3 << lowest(can))
        fit += 1
    return fit


@inlined
def _state(line: Filling, place: int) -> tuple[int, int]:
    """All that matters of the squares before `place`, and where it is remembered."""
    state = wide((line.needs[place] << MAX_MAT | line.barred[place]) * STRIDE + place)
    return state, wide(int(np.uint64(state) * _SCATTER >> _DISCARDED_BITS))


@inner
def _choices(line: Filling, place: int) -> int:
    state, slot = _state(line, place)
    if line.dead_in[slot] == line.search and line.dead_end[slot] == state:
        return 0
    choices = wide(line.candidates[place] & ~line.barred[place])
    for number in range(line.mat_length):
        need = line.needs[place] >> _NEED_BITS * number & _NEED_MASK
        if need > runs_fit(line.can[number] >> place):
            return 0
        if need == 0 and line.rest >> place & 1:
            choices &= ~(1 << number)
    return choices


@inlined
def _step_on(line: Filling, place: int) -> None:
    """Work out what the number in `place` leaves for the next square."""
    number, needs = line.way[place], line.needs[place]
    barred = 1 << number
    if line.rest >> place & 1:
        needs -= 1 << _NEED_BITS * number
    else:
        in_mat = (count(~line.rest & (2 << place) - 1) - 1) % line.mat_length + 1
        if 1 < in_mat < line.mat_length:
            barred |= line.barred[place]
    line.needs[place + 1], line.barred[place + 1] = needs, barred


@inner
def _find_ways(line: Filling, most: int) -> int:
    """Find up to so many ways. The search is one node, and each of its dead ends another."""
    line.search += 1
    line.nodes_left -= 1
    for number in range(line.mat_length):
        line.can[number] = 0
        for place in range(line.length):
            line.can[number] |= (line.candidates[place] >> number & 1) << place & line.rest
    found = place = wide(0)
    line.needs[0] = count(line.rest) // line.mat_length * _ONE_OF_EACH
    line.barred[0] = line.found_before[0] = 0
    line.untried[0] = _choices(line, place)
    while place >= 0 and found < most and line.nodes_left >= 0:
        if line.untried[place]:
            unused = line.untried[place] & ~line.used[place]
            line.way[place] = lowest(unused) if unused else lowest(line.untried[place])
            line.untried[place] &= ~(1 << line.way[place])
            if place + 1 < line.length:
                _step_on(line, place)
                place += 1
                line.untried[place], line.found_before[place] = _choices(line, place), found
                continue
            for index in range(line.length):
                line.used[index] |= 1 << line.way[index]
                line.ways[found, index] = line.way[index]
            found += 1
        else:
            if found == line.found_before[place]:
                state, slot = _state(line, place)
                line.dead_end[slot], line.dead_in[slot] = state, line.search
                line.nodes_left -= 1
            place -= 1
    return found


@inner
def line_fill(line: Filling) -> None:
    """Leave each square only the candidates that some way uses. One way vouches for all of its."""
    for place in range(line.length):
        line.used[place] = 0
    for place in range(line.length):
        numbers = line.candidates[place]
        while numbers & ~line.used[place]:
            line.candidates[place] = numbers & ~line.used[place]
            if not _find_ways(line, wide(1)):
                break
        line.candidates[place] = line.used[place]


@entry
def fill_line(lines: Records[Filling]) -> int:
    """As `line_fill`, and list the ways. Returns how many, counting up to MOST_WAYS_KEPT."""
    line_fill(lines[0])
    return _find_ways(lines[0], wide(MOST_WAYS_KEPT))
