"""One round of the compiled techniques, translated into squares, lines and mats."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from .board import Board
from .checking import contradiction
from .room import Line
from .rules import Trouble, clashes
from .terms import TECHNIQUES, Mark, Square, Technique
from .wording import Deduction

Cause = tuple[int, int, int]
"""A technique's bit, the square or line where it applied, and the number."""

_BY_BIT = {technique.bit: technique for technique in TECHNIQUES}


class View:
    """What follows from the numbers written so far. `tier` is 0 when nothing can be written."""

    def __init__(self, board: Board, allowed: int) -> None:
        from .compiled import grid, rounds

        self.room, self.numbers = board.room, board.numbers
        self._allowed, self._stride, self._survey = allowed, grid.STRIDE, rounds.survey_board
        self._line = partial(grid.line_of, board.room)
        self._packed, self._cells = grid.as_array(board.room.packed), grid.as_array(board.cells)
        self._workspace = rounds.round_workspace()
        _, grids, found = self._workspace
        self._grid, self._round = grids[0], found[0]
        shape = (grid.STRIDE, grid.STRIDE, -1)
        inside = np.s_[: self.room.height, : self.room.width, : self.room.mat_length]
        self._cause = self._round["cause"].reshape(shape)[inside]
        self._origin = self._round["origin"].reshape(shape)[inside]
        self._reported = np.zeros(self._cause.shape, bool)
        self.tier = 0
        self.trouble: Trouble | None = None
        self.write(())

    def write(self, marks: Iterable[Mark]) -> None:
        for row, column, number in marks:
            self.numbers[row, column] = number
            self._cells[(row - 1) * self.room.width + column - 1] = number
        self.tier = self._survey(self._packed, self._cells, self._allowed, *self._workspace)
        kind, at, number = (int(self._grid[f"trouble{key}"]) for key in ("", "_at", "_number"))
        if kind:
            clash = next(clashes(Board.from_cells(self.room, self._cells.tobytes())), None)
            self.trouble = clash or contradiction(self.room, kind, at, number)

    def removals(self) -> list[Mark]:
        return self._marks(self._cause > 0)

    def new_tier_1_removals(self) -> list[Mark]:
        fresh = (self._cause > 0) & (self._cause < Technique.LINE_FULL.bit) & ~self._reported
        self._reported |= fresh
        return self._marks(fresh)

    def cause(self, mark: Mark) -> Cause:
        at = (mark[0] - 1, mark[1] - 1, mark[2] - 1)
        return int(self._cause[at]), int(self._origin[at]), mark[2]

    def removal(self, cause: Cause, squares: tuple[Square, ...]) -> Deduction:
        bit, origin, number = cause
        technique = _BY_BIT[bit]
        if technique.tier == 1:
            holder = (origin // self._stride + 1, origin % self._stride + 1)
            return Deduction(technique, number, squares, False, self.room.mat_of[holder], (holder,))
        line = self._line(origin)
        part = "rest" if technique is Technique.MAT_SUPPLY else "whole"
        scope = _pick(line, int(self._workspace[0][part][0, origin]))
        return self.described(Deduction(technique, number, squares, False, scope, line=line))

    def openings(self) -> Iterator[Deduction]:
        for bit, index, number, scope, taken in self._round["uses"][
            : self._round["count"]
        ].tolist():
            line = self._line(index)
            squares, looked_at = _pick(line, taken), _pick(line, scope)
            yield Deduction(_BY_BIT[bit], number + 1, squares, True, looked_at, line=line)

    def described(self, deduction: Deduction) -> Deduction:
        """The same, with the detail that its sentence needs."""
        number, scope = deduction.number, deduction.scope
        holders = tuple(square for square in scope if self.numbers.get(square) == number)
        free = (square for square in scope if square not in self.numbers)
        open_squares = tuple(square for square in free if not self.cause((*square, number))[0])
        return replace(deduction, holders=holders, open_squares=open_squares)

    def needs(self, deduction: Deduction) -> tuple[Mark, ...]:
        """The written numbers and removed candidates in a deduction's scope."""
        every = deduction.technique is Technique.LAST_NUMBER
        return self._needs(deduction.scope, None if every else deduction.number)

    def needs_of_trouble(self) -> list[Mark]:
        squares = self.trouble.squares if self.trouble else ()
        number = int(self._grid["trouble_number"]) + 1 if len(squares) > 1 else None
        return list(self._needs(squares, number))

    def _needs(self, scope: Iterable[Square], number: int | None) -> tuple[Mark, ...]:
        numbers = [number] if number else range(1, self.room.mat_length + 1)
        needs = []
        for square in scope:
            if square in self.numbers:
                needs.append((*square, self.numbers[square]))
            else:
                needs += [(*square, each) for each in numbers if self.cause((*square, each))[0]]
        return tuple(needs)

    def _marks(self, chosen: np.typing.NDArray[np.bool_]) -> list[Mark]:
        marks = ((row, column, n) for row, column, n in (np.argwhere(chosen) + 1).tolist())
        return [mark for mark in marks if mark[:2] not in self.numbers]


def _pick(line: Line, mask: int) -> tuple[Square, ...]:
    return tuple(square for place, square in enumerate(line.squares) if mask >> place & 1)
