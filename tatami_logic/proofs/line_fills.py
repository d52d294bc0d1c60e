"""line-fill as a step that a player can follow."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from ..beyond.compiled.line_fill import MOST_WAYS_KEPT, Filling, fill_line
from ..beyond.terms import BeyondTechnique
from ..compiled.jit import new_records
from ..model.room import Line, Room
from ..model.terms import Mark, listing, square_name
from .budget import Budget
from .next_round import NextRound
from .proof import Step

Masks = tuple[int, ...]
"""The candidates of each square of a line, with a bit for each number."""


class Fills(NamedTuple):
    used: Masks
    ways: tuple[str, ...] | None
    """All of them, if they are few enough to list."""


@dataclass(frozen=True)
class LineFill:
    line: Line
    candidates: Masks
    ways: tuple[str, ...] | None
    marks: tuple[Mark, ...]
    needs: tuple[Mark, ...]

    @property
    def effort(self) -> int:
        return MOST_WAYS_KEPT if self.ways is None else len(self.ways)

    def only(self, marks: tuple[Mark, ...]) -> "LineFill":
        return replace(self, marks=marks)

    def step(self, rests_on: tuple[int, ...]) -> Step:
        technique = BeyondTechnique.LINE_FILL
        return Step(technique, None, (), self.marks, rests_on, self._text(), self.line.squares)

    def _text(self) -> str:
        lost = {square_name(mark): list[int]() for mark in self.marks}
        for mark in self.marks:
            lost[square_name(mark)].append(mark[2])
        losses = listing(
            f"{name} can't be {listing(numbers, 'or')}" for name, numbers in lost.items()
        )
        if self.ways is None:
            written = "that" if len(self.marks) == 1 else "any one of those"
            return f"{losses}: write {written}, and the rest of {self.line.name} can't be filled."
        count = "one way" if len(self.ways) == 1 else f"{len(self.ways)} ways"
        start = f"{self.line.name.capitalize()} can be filled in only {count}"
        return f"{start}: {listing(self.ways, 'or')}. So {losses}."


class LineFiller:
    def __init__(self, room: Room, budget: Budget) -> None:
        self._room, self._budget, self._records = room, budget, new_records(Filling)
        self._fills = cache(self._search)

    def uses(self, ahead: NextRound) -> Iterator[LineFill]:
        """One for each line that loses a candidate."""
        candidates, numbers = ahead.candidates(), range(1, self._room.mat_length + 1)
        for line in self._room.lines:
            masks = tuple(candidates[square] for square in line.squares)
            if all(square in ahead.numbers for square in line.squares):
                continue
            used, ways = self._fills(line, masks)
            marks = tuple(
                (*square, number)
                for square, mask, kept in zip(line.squares, masks, used, strict=True)
                for number in numbers
                if (mask & ~kept) >> number - 1 & 1
            )
            if marks:
                yield LineFill(line, masks, ways, marks, ahead.facts(line.squares))

    def with_fewest_needs(self, use: LineFill, costly: set[Mark]) -> LineFill:
        """Without the earlier removals that its sentence can do without, the `costly` first."""
        masks, needs = use.candidates, list(use.needs)
        for mark in sorted(use.needs, key=lambda mark: mark not in costly):
            place, bit = use.line.squares.index(mark[:2]), 1 << mark[2] - 1
            wider = (*masks[:place], masks[place] | bit, *masks[place + 1 :])
            is_written = wider == masks
            if not is_written and self._still_holds(use, wider):
                masks = wider
                needs.remove(mark)
        return replace(use, needs=tuple(needs))

    def _still_holds(self, use: LineFill, masks: Masks) -> bool:
        fills, place_of = self._fills(use.line, masks), use.line.squares.index
        if use.ways:
            return fills.ways == use.ways
        return not any(fills.used[place_of(mark[:2])] >> mark[2] - 1 & 1 for mark in use.marks)

    def _search(self, line: Line, masks: Masks) -> Fills:
        filling, length, rest = self._records[0], len(masks), self._room.rest_of(line)
        filling.length, filling.mat_length = length, self._room.mat_length
        filling.rest = sum(1 << line.squares.index(square) for square in rest)
        filling.candidates[:length], filling.nodes_left = masks, self._budget.left
        count = fill_line(self._records)
        self._budget.spend(self._budget.left - int(filling.nodes_left))
        ways = sorted(
            "".join(map(str, way)) for way in (filling.ways[:count, :length] + 1).tolist()
        )
        used = tuple(filling.candidates[:length].tolist())
        return Fills(used, tuple(ways) if count < MOST_WAYS_KEPT else None)
