"""Whether some solution has a certain number in a square, by as little search as will do."""

from collections.abc import Collection

from ..model.board import Board
from ..model.terms import Square, Verdict
from ..verdicts.checking import Check, check
from .budget import Budget, OutOfBudget


class Solutions:
    """Those found so far of one board."""

    def __init__(self, checked: Check, budget: Budget) -> None:
        self._found, self._budget = list(checked.solved_cells), budget
        self._has_all = checked.verdict not in (Verdict.AMBIGUOUS, Verdict.UNKNOWN)

    def with_any(self, position: Board, square: Square, numbers: Collection[int]) -> Board | None:
        """A solution with one of these in the square. It may raise OutOfBudget.

        `position` is the board with some numbers that every solution has.
        """
        index = position.room.squares.index(square)
        for cells in self._found:
            if cells[index] in numbers:
                return Board.from_cells(position.room, cells)
        is_undecided = False
        for number in () if self._has_all else numbers:
            if position.cells[index] not in (0, number):
                continue
            result = check(position.with_numbers([(*square, number)]), budget=self._budget.left)
            self._budget.spend(result.nodes)
            self._found += result.solved_cells
            if result.solved_cells:
                return Board.from_cells(position.room, result.solved_cells[0])
            is_undecided |= result.verdict is Verdict.UNKNOWN
        if is_undecided:
            raise OutOfBudget
        return None
