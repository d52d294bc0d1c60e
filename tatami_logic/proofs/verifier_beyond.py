"""The proof checker's own line-fill and contradictions, on plain sets, straight from the rules."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from ..model.room import Room
from ..model.terms import Square, Technique
from .budget import Budget

Candidates = Mapping[Square, set[int]]


def fills(
    room: Room, line: Sequence[Square], candidates: Candidates, budget: Budget
) -> Iterator[tuple[int, ...]]:
    """Every way to fill the line. A dead end costs a node, and is met only once."""
    quota, numbers = len(line) // room.mat_length, range(1, room.mat_length + 1)
    dead_ends = set()

    def from_start(start: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if len(start) == len(line):
            yield start
            return
        square, later = line[len(start)], line[len(start) :]
        in_mat = {n for place, n in zip(line, start, strict=False) if place in room.mat_of[square]}
        barred, needs = frozenset({*start[-1:], *in_mat}), [quota - start.count(n) for n in numbers]
        if (state := (barred, *needs)) in dead_ends:
            return
        is_dead = True
        if all(need <= _runs_fit(later, candidates, n) for n, need in enumerate(needs, 1)):
            for number in sorted(candidates[square] - barred):
                for way in from_start((*start, number)) if needs[number - 1] else ():
                    is_dead = False
                    yield way
        if is_dead:
            budget.spend(1)
            dead_ends.add(state)

    return from_start(())


def has_contradiction(
    room: Room, candidates: Candidates, written: Mapping[Square, int], off: Sequence[Technique]
) -> bool:
    """Whether a what-if has failed. Two kinds count only while their technique is in force."""
    if not all(candidates.values()):
        return True
    if any(
        written.get(other) == n for place, n in written.items() for other in room.neighbours(place)
    ):
        return True
    groups = [*room.mats, *(line.squares for line in room.lines)]
    if Technique.MAT_SUPPLY not in off:
        for line in room.lines:
            along = [mat for mat in room.mats if set(mat) <= set(line.squares)]
            groups.append(tuple(set(line.squares).difference(*along)))
    spaced = () if Technique.RUN_SPACING in off else room.lines
    for number in range(1, room.mat_length + 1):
        for squares in groups:
            held = sum(written.get(square) == number for square in squares)
            places = sum(number in candidates[square] for square in squares)
            if not held <= len(squares) // room.mat_length <= places:
                return True
        if any(_runs_fit(line.squares, candidates, number) < line.quota for line in spaced):
            return True
    return False


def _runs_fit(squares: Sequence[Square], candidates: Candidates, number: int) -> int:
    runs = groupby(number in candidates[square] for square in squares)
    return sum((len(list(run)) + 1) // 2 for can, run in runs if can)
