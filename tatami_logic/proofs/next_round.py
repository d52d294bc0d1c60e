"""One round of the compiled techniques, translated into squares, lines and mats."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple, assert_never

import numpy as np

from ..model.board import Board
from ..model.room import Line
from ..model.rules import Trouble, clashes
from ..model.terms import TECHNIQUES, Mark, Square, Technique
from ..verdicts.reasons import contradiction
from .reasoning import Strike
from .wording import Deduction

_BY_BIT = {technique.bit: technique for technique in TECHNIQUES}


class Cause(NamedTuple):
    """Why a candidate is gone."""

    technique: Technique
    origin: int
    """The written square or the line where it applied, as compiled code numbers them."""
    number: int


class NextRound:
    """What follows from the numbers written so far. `tier` is 0 when nothing can be written.

    It offers the uses of the lowest tier that has any, or with `every_tier` those of them all.
    """

    def __init__(self, board: Board, allowed: int, every_tier: bool = False) -> None:
        from ..compiled import grid, jit, ordering, rounds

        self.room, self.numbers = board.room, board.numbers
        self.allowed, self._survey, self._field_rows = allowed, rounds.survey_board, jit.field_rows
        self._line_of, self._square_of, self._code_of = grid.line_of, grid.square_of, grid.code_of
        self._ordering = ordering
        self._packed, self._cells = grid.as_array(board.room.packed), grid.as_array(board.cells)
        self._workspace = workspace = rounds.round_workspace()
        self._grid, self._notes = workspace.grids[0], workspace.notes[0]
        self._rest, self._uses = workspace.rooms[0].rest, self._notes.uses
        shape = (grid.STRIDE, grid.STRIDE, -1)
        inside = np.s_[: self.room.height, : self.room.width, : self.room.mat_length]
        self._cause = self._notes.cause.reshape(shape)[inside]
        self._origin = self._notes.origin.reshape(shape)[inside]
        self._struck = self._notes.struck.reshape(shape[:2])[inside[:2]]
        self._candidates = self._grid.candidates.reshape(shape[:2])[inside[:2]]
        self._notes.every_tier = every_tier
        self.strikes: dict[Mark, Strike] = {}
        """Why those struck candidates went that a sentence may have to cite."""
        self.turns = count()
        """The source of each strike's `turn`."""
        self.tier = 0
        self.trouble: Trouble | None = None
        self.write(())

    def write(self, marks: Iterable[Mark]) -> None:
        for row, column, number in marks:
            self.numbers[row, column] = number
            self._cells[(row - 1) * self.room.width + column - 1] = number
        self._known_removals: dict[Mark, Deduction] = {}
        self.tier = self._survey(self._packed, self._cells, self.allowed, self._workspace)
        if not self.tier and (kind := int(self._grid.trouble)):
            index, number = int(self._grid.trouble_place), int(self._grid.trouble_number)
            clash = next(clashes(self.board), None)
            self.trouble = clash or contradiction(self.room, kind, index, number)

    def strike(self, marks: Iterable[Mark]) -> None:
        """Take these candidates as gone, by a technique beyond the help page."""
        for row, column, number in marks:
            self._struck[row - 1, column - 1] |= 1 << number - 1
        self.write(())

    def pass_on(self) -> tuple[int, int]:
        """At a stall, make passes until there are openings, and count those of each kind."""
        from ..beyond.compiled.passes import pass_on

        return pass_on(self._cells, self.allowed, self._workspace)

    def restore(self, marks: Iterable[Mark]) -> None:
        for row, column, number in marks:
            self._struck[row - 1, column - 1] &= ~(1 << number - 1)
        self.write(())

    @property
    def board(self) -> Board:
        """With the numbers written so far."""
        return Board.from_cells(self.room, self._cells.tobytes())

    def candidates(self) -> dict[Square, int]:
        """As masks with a bit for each number. They are complete only at a stall."""
        return dict(zip(self.room.squares, self._candidates.ravel().tolist(), strict=True))

    def struck(self) -> list[Mark]:
        return self._marks(self._struck[..., None] >> np.arange(self.room.mat_length) & 1 != 0)

    def removals(self) -> list[Mark]:
        return self._marks(self._cause != 0)

    def is_removed(self, mark: Mark) -> bool:
        return bool(self._cause[mark[0] - 1, mark[1] - 1, mark[2] - 1])

    def cause(self, removed: Mark) -> Cause:
        place = (removed[0] - 1, removed[1] - 1, removed[2] - 1)
        return Cause(_BY_BIT[int(self._cause[place])], int(self._origin[place]), removed[2])

    def removal(self, cause: Cause, squares: tuple[Square, ...]) -> Deduction:
        technique, origin, number = cause
        match technique:
            case Technique.TOUCH | Technique.MAT_TAKEN:
                holder = self._square_of(origin)
                mat = self.room.mat_of[holder]
                return Deduction(technique, number, squares, False, mat, (holder,))
            case Technique.LINE_FULL:
                line = self._line_of(self.room, origin)
                scope = line.squares
            case Technique.MAT_SUPPLY:
                line = self._line_of(self.room, origin)
                scope = _pick(line, int(self._rest[origin]))
            case (
                Technique.LAST_NUMBER
                | Technique.MAT_PLACE
                | Technique.LINE_NEEDS
                | Technique.RUN_SPACING
            ):
                raise AssertionError(f"{technique} removes no candidate")
            case _:
                assert_never(technique)
        return self.described(Deduction(technique, number, squares, False, scope, line=line))

    def removals_among(self, needs: Iterable[Mark]) -> dict[Mark, Deduction | Strike]:
        """Of the facts that a step needs: the removed candidates, and why each is gone."""
        return {mark: self._why_gone(mark) for mark in needs if mark[:2] not in self.numbers}

    def _why_gone(self, mark: Mark) -> Deduction | Strike:
        """A step asks this of each candidate several times, so it is kept until the next write."""
        if mark in self._known_removals:
            return self._known_removals[mark]
        if self._cause[mark[0] - 1, mark[1] - 1, mark[2] - 1] not in _BY_BIT:
            return self.strikes[mark]
        self._known_removals[mark] = self.removal(self.cause(mark), (mark[:2],))
        return self._known_removals[mark]

    def written_behind(self, needs: Iterable[Mark]) -> tuple[Square, ...]:
        """The written squares that make these facts so, leaving aside `struck_before`."""
        needs = list(needs)
        squares = {mark[:2] for mark in needs if mark[:2] in self.numbers}
        squares.update(*(removal.holders for removal in self.removals_among(needs).values()))
        return tuple(sorted(squares))

    def strikes_among(self, needs: Iterable[Mark]) -> dict[Mark, Strike]:
        """Of these facts: the candidates that are gone only by a technique beyond the help page."""
        removals = self.removals_among(mark for mark in needs if mark in self.strikes)
        return {mark: why for mark, why in removals.items() if isinstance(why, Strike)}

    def struck_before(self, needs: Iterable[Mark]) -> set[Mark]:
        """The removals that the strikes among these facts rest on, however far back.

        The trail ends at a removal that a number written since then accounts for.
        """
        earlier: set[Mark] = set()
        while strikes := self.strikes_among(needs):
            needs = {mark for strike in strikes.values() for mark in strike.after} - earlier
            earlier |= needs
        return earlier

    def easiest(self, last: Square | None) -> Mark:
        """The number to write next, for a player who has just written in `last`."""
        code = self._code_of(last) if last else self._ordering.NO_SQUARE
        square, number = self._ordering.easiest_of_round(self._workspace, code)
        return (*self._square_of(square), number + 1)

    def openings(self, mark: Mark | None = None) -> Iterator[Deduction]:
        """The uses that would write a number; with `mark`, those that would write that one."""
        fields = "technique", "line", "number", "scope", "taken"
        uses = self._field_rows(self._uses, *fields, count=self._notes.use_count)
        for bit, index, number, scope, taken in uses:
            if mark and mark[2] != number + 1:
                continue
            line = self._line_of(self.room, index)
            squares = _pick(line, taken)
            if not mark or mark[:2] in squares:
                yield Deduction(
                    _BY_BIT[bit], number + 1, squares, True, _pick(line, scope), line=line
                )

    def described(self, deduction: Deduction) -> Deduction:
        """The same, with the detail that its sentence needs."""
        number, scope = deduction.number, deduction.scope
        holders = tuple(square for square in scope if self.numbers.get(square) == number)
        free = (square for square in scope if square not in self.numbers)
        open_squares = tuple(square for square in free if not self.is_removed((*square, number)))
        return deduction._replace(holders=holders, open_squares=open_squares)

    def needs(self, deduction: Deduction) -> tuple[Mark, ...]:
        """The written numbers and removed candidates in a deduction's scope."""
        every = deduction.technique is Technique.LAST_NUMBER
        return self.facts(deduction.scope, None if every else deduction.number)

    def needs_of_trouble(self) -> list[Mark]:
        squares = self.trouble.squares if self.trouble else ()
        number = int(self._grid.trouble_number) + 1 if len(squares) > 1 else None
        return list(self.facts(squares, number))

    def facts(self, scope: Iterable[Square], number: int | None = None) -> tuple[Mark, ...]:
        """The written numbers in these squares, and the removals of one number or of all."""
        numbers = [number] if number else range(1, self.room.mat_length + 1)
        needs = []
        for square in scope:
            if square in self.numbers:
                needs.append((*square, self.numbers[square]))
            else:
                needs += [
                    (*square, number) for number in numbers if self.is_removed((*square, number))
                ]
        return tuple(needs)

    def _marks(self, chosen: np.typing.NDArray[np.bool_]) -> list[Mark]:
        marks = ((row, column, n) for row, column, n in (np.argwhere(chosen) + 1).tolist())
        return [mark for mark in marks if mark[:2] not in self.numbers]


def _pick(line: Line, mask: int) -> tuple[Square, ...]:
    return tuple(map(line.squares.__getitem__, _places_in(mask)))


@lru_cache(maxsize=1 << 12)
def _places_in(mask: int) -> tuple[int, ...]:
    return tuple(place for place in range(mask.bit_length()) if mask >> place & 1)
