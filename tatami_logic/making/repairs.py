"""Turn a failing board into one that passes, with the fewest changes to its givens."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, compress, count, islice
from random import Random
from typing import NamedTuple

import numpy as np

from noguess_core.arguments import NO_LIMIT, require

from ..beyond.terms import Beyond
from ..model.board import Board, check_board, read_numbers
from ..model.rules import clashes
from ..model.terms import DEFAULT_BUDGET, Mark, Technique, Verdict, allowed_bits, switched_off
from ..verdicts.checking import Check, check, check_many
from ..verdicts.gate import Gate

ALWAYS_SEARCHED = 2
"""Repairs of up to this many added givens are searched in full, whatever the budget."""
NODES_ON_RIVALS = 2_000_000
"""Only one set of removals is owed that full search; its rivals get no more once this is spent."""
MOST_REMOVALS_TRIED = 200
"""Of the equally small sets of givens to remove, how many are compared by what they need added."""
GREEDY_GIVENS = 1000
"""Past the budget, givens are kept one by one in random orders, about this many in all."""
NODES_PER_CHECK = 10
"""What the budget is charged for a solvability test, on top of its search."""
CONFLICTS_PER_NODE = 16
"""Going through this many conflicts is charged as one node."""
GREEDY_STARTS = 8
"""Of the sets of givens to remove, how many get a greedy repair to fall back on."""
_BATCH = 64


@dataclass(frozen=True)
class Repair:
    board: Board
    """The repaired board; the original if `ok` is false."""
    was: Verdict
    added: tuple[Mark, ...] = ()
    removed: tuple[Mark, ...] = ()
    proven: bool = True
    """No repair removes fewer givens, or removes as few and adds fewer."""
    ok: bool = True
    """False if the budget ran out before any solution was found to build on."""


def repair(
    board: Board,
    *,
    without: Iterable[str] = (),
    budget: int = DEFAULT_BUDGET,
    prefer: Sequence[str] | None = None,
    max_tier: int = 3,
    allow: str | None = None,
) -> Repair:
    """Remove the fewest givens that leave a solution, then add the fewest that make it pass.

    To pass is to be `logic` within `max_tier`, or to need no more than `allow`.
    Among equally small repairs, one that leads to the solution `prefer` is taken.
    """
    check_board(board)
    gate = Gate({}, max_tier, allow, without)
    above = [technique for technique in Technique if technique.tier > max_tier]
    mender = _Mender(switched_off([*gate.without, *above]), require.budget(budget))
    favourite = (
        mender.favourite(board, read_numbers(board.room, prefer, "prefer")) if prefer else None
    )
    checked = check(board, without=gate.without, budget=budget, beyond=bool(allow))
    was = checked.verdict
    if gate.judge(checked).ok:
        return Repair(board, was)
    removals = mender.fewest_removals(board) if was is Verdict.UNSOLVABLE else [()]
    if favourite:
        contrary = _missing(board, favourite.start.board)
        if len(contrary) > len(removals[0]):
            favourite = None
        elif len(contrary) < len(removals[0]):  # it beats a search that ran out of budget
            removals = [contrary]
    starts = [mender.check(_less(board, removed)) for removed in removals]
    plan = mender.fewest_additions(starts, favourite)
    if plan is None:
        return Repair(board, was, proven=False, ok=False)
    if allow and not above:
        plan = mender.fewer_beyond(gate, starts, favourite, plan)
    mended = plan.start.board.with_numbers(plan.added)
    if not gate.judge(check(mended, without=gate.without, budget=budget, beyond=bool(allow))).ok:
        raise AssertionError(f"the repair of {board!r} doesn't pass")
    removed = _missing(board, plan.start.board)
    return Repair(mended, was, tuple(sorted(plan.added)), removed, mender.proven)


class _Aim(NamedTuple):
    """A board after its removals, and one of its solutions."""

    start: Check
    solution: bytes


class _Plan(NamedTuple):
    """A board after its removals, and the givens to add to it."""

    start: Check
    added: list[Mark]


def _missing(board: Board, other: Board) -> tuple[Mark, ...]:
    return tuple(sorted(set(_marks(board)) - set(_marks(other))))


def _less(board: Board, marks: Iterable[Mark]) -> Board:
    return board.with_numbers((row, column, 0) for row, column, _ in marks)


def _marks(board: Board) -> list[Mark]:
    return [(*square, number) for square, number in board.numbers.items()]


def _disjoint(conflicts: list[set[Mark]]) -> int:
    """A lower bound on removals: conflicts that share no given take one each."""
    met: set[Mark] = set()
    found = 0
    for conflict in conflicts:
        if met.isdisjoint(conflict):
            met |= conflict
            found += 1
    return found


class _Mender:
    def __init__(self, off: tuple[Technique, ...], budget: int) -> None:
        self.off, self.budget = off, budget
        self.left, self.spent = self.budget, 0
        self.proven = self.all_removals = True

    def check(self, board: Board) -> Check:
        return check(board, without=self.off, budget=self.budget)

    def favourite(self, board: Board, preferred: bytes) -> _Aim | None:
        """A repair leads to a solution only by removing just the givens that contradict it."""
        filled = bytes(
            wanted or given for wanted, given in zip(preferred, board.cells, strict=True)
        )
        solutions = self.check(Board.from_cells(board.room, filled)).solved_cells
        if not solutions:
            return None
        pairs = zip(board.cells, solutions[0], strict=True)
        agreeing = bytes(given if given == wanted else 0 for given, wanted in pairs)
        return _Aim(self.check(Board.from_cells(board.room, agreeing)), solutions[0])

    def _solvable(self, board: Board) -> bool:
        result = check(board, budget=max(self.left, len(board.cells)))
        self.left -= result.nodes + NODES_PER_CHECK
        self.proven &= bool(result.solved_cells) or result.verdict is Verdict.UNSOLVABLE
        return bool(result.solved_cells)

    def fewest_removals(self, board: Board) -> list[tuple[Mark, ...]]:
        """The smallest sets of givens whose removal leaves a solution."""
        numbers = board.numbers
        conflicts = [
            {(*square, numbers[square]) for square in clash.squares} for clash in clashes(board)
        ]
        for size in count(1):
            found: list[tuple[Mark, ...]] = []
            for removed in self._removals(board, size, (), frozenset(), conflicts):
                found.append(removed)
                if len(found) == MOST_REMOVALS_TRIED:
                    break
            self.all_removals = self.left > 0 and len(found) < MOST_REMOVALS_TRIED
            if found or self.left <= 0:
                break
        if found:
            return found
        attempts = range(max(GREEDY_GIVENS // len(numbers), 1))
        greedy = min((self._greedy_removal(board, attempt) for attempt in attempts), key=len)
        self.proven &= len(greedy) == size  # every smaller size was searched in full
        return [greedy]

    def _removals(
        self,
        board: Board,
        size: int,
        removed: tuple[Mark, ...],
        kept: frozenset[Mark],
        conflicts: list[set[Mark]],
    ) -> Iterator[tuple[Mark, ...]]:
        """Every repair takes a given from each conflict, so branch on the smallest one unmet."""
        self.left -= 1 + len(conflicts) // CONFLICTS_PER_NODE
        if self.left <= 0:
            return
        unmet = sorted(
            (conflict - kept for conflict in conflicts if conflict.isdisjoint(removed)), key=len
        )
        if not unmet:
            if self._solvable(_less(board, removed)):
                yield removed
                return
            conflicts.append(self._conflict(_less(board, removed)))
            unmet = [conflicts[-1] - kept]
        if len(removed) + _disjoint(unmet) <= size:
            for mark in sorted(unmet[0]):
                yield from self._removals(board, size, (*removed, mark), kept, conflicts)
                kept |= {mark}

    def _conflict(self, board: Board) -> set[Mark]:
        """Givens that no solution has together, none of them needlessly."""
        marks = set(_marks(board))
        for mark in sorted(marks):
            if self.left > 0 and not self._solvable(Board(board.room).with_numbers(marks - {mark})):
                marks.remove(mark)
        return marks

    def _greedy_removal(self, board: Board, attempt: int) -> tuple[Mark, ...]:
        kept, removed, marks = Board(board.room), [], _marks(board)
        Random(attempt).shuffle(marks)
        for mark in marks:
            if self._solvable(kept.with_numbers([mark])):
                kept = kept.with_numbers([mark])
            else:
                removed.append(mark)
        return tuple(removed)

    def fewest_additions(self, starts: list[Check], favourite: _Aim | None) -> _Plan | None:
        """The start that needs the fewest givens added, and those givens."""
        for start in [favourite.start, *starts] if favourite else starts:
            if start.verdict is Verdict.LOGIC:
                return _Plan(start, [])
        self.proven &= self.all_removals  # one that wasn't tried might need fewer added
        self.left = self.budget
        # The favourite has a budget of its own, so that it never costs a smaller repair.
        aside = _Mender(self.off, self.budget)
        best: _Plan | None = None
        for size in count(1):
            if size == ALWAYS_SEARCHED + 1:
                best = self._greedy_plan(starts, favourite)
            if best and len(best.added) <= size:
                return aside._as_small(favourite, best)
            if favourite and (added := aside._choose(favourite.start, size, favourite.solution)):
                return _Plan(favourite.start, added)
            for which, start in enumerate(starts):
                if which and self.spent > NODES_ON_RIVALS:
                    self.proven = False
                elif added := self._choose(start, size, None):
                    return _Plan(start, added)
            if size > ALWAYS_SEARCHED and self.left <= 0:
                break
        self.proven = False
        return aside._as_small(favourite, best) if best else None

    def fewer_beyond(
        self, gate: Gate, starts: list[Check], favourite: _Aim | None, plan: _Plan
    ) -> _Plan:
        """A smaller plan that passes by what the gate allows, if there is one; else this one."""

        def passing(plans: list[_Plan]) -> _Plan | None:
            boards = [start.board.with_numbers(added) for start, added in plans]
            checks = check_many(boards, without=self.off, budget=self.budget, beyond=True)
            self.left -= sum(checked.nodes + NODES_PER_CHECK for checked in checks)
            self.proven &= all(
                checked.verdict is not Verdict.UNKNOWN and checked.beyond is not Beyond.UNKNOWN
                for checked in checks
            )
            return next(compress(plans, (gate.judge(checked).ok for checked in checks)), None)

        for mark in list(plan.added):
            fewer = [other for other in plan.added if other != mark]
            plan = passing([_Plan(plan.start, fewer)]) or plan
        self.left, self.proven = self.budget, self.proven and self.all_removals
        aims = [(favourite.start, _options(*favourite))] if favourite else []
        aims += [(start, _options(start, None)) for start in starts]
        for size in range(len(plan.added) + bool(favourite)):
            for start, options in aims[: 1 if size == len(plan.added) else None]:
                choices = combinations(options, size)
                while plans := [_Plan(start, list(added)) for added in islice(choices, _BATCH)]:
                    if size > 1 and self.left <= 0:
                        self.proven &= size == len(plan.added)
                        return plan
                    if found := passing(plans):
                        return found
        return plan

    def _greedy_plan(self, starts: list[Check], favourite: _Aim | None) -> _Plan | None:
        aims = [favourite] if favourite else []  # first, so that it wins a tie
        aims += [_Aim(start, one) for start in starts[:GREEDY_STARTS] for one in start.solved_cells]
        plans = (_Plan(aim.start, self._greedy_additions(*aim)) for aim in aims)
        return min(plans, key=lambda plan: len(plan.added), default=None)

    def _as_small(self, favourite: _Aim | None, plan: _Plan) -> _Plan:
        """A plan no larger that leads to the favourite, if one is found; else the same plan."""
        reached = self.check(plan.start.board.with_numbers(plan.added)).solved_cells[0]
        if favourite is None or reached == favourite.solution:
            return plan
        added = self._choose(favourite.start, len(plan.added), favourite.solution)
        return _Plan(favourite.start, added) if added else plan

    def _choose(self, start: Check, size: int, solution: bytes | None) -> list[Mark]:
        from ..compiled import mending, search

        board = start.board
        # Two numbers that are nowhere given could be swapped in any solution.
        if len(set(board.cells) - {0}) + size < board.room.mat_length - 1:
            return []
        if start.verdict is Verdict.STUCK and solution is None:
            solution = start.solved_cells[0]
        options, chosen = _options(start, solution), np.zeros(size, np.int64)
        result, nodes = mending.choose_givens(
            mending.stalled_board(board.room.packed, board.cells, allowed_bits(self.off), options),
            self.left if size > ALWAYS_SEARCHED else NO_LIMIT,
            search.search_workspace(size),
            chosen,
        )
        self.spent += nodes
        if size > ALWAYS_SEARCHED:
            self.left -= nodes + 1
        return (
            [options[index] for index in dict.fromkeys(chosen)] if result == mending.FOUND else []
        )

    def _greedy_additions(self, start: Check, solution: bytes) -> list[Mark]:
        """Add what writes the most until the board is solved, then take back what isn't needed."""
        from ..compiled import mending, search

        board, options = start.board, _options(start, solution)
        added: list[Mark] = []
        while True:
            cells = board.with_numbers(added).cells
            stalled = mending.stalled_board(
                board.room.packed, cells, allowed_bits(self.off), options
            )
            left = np.empty(len(stalled.options), np.int64)
            mending.squares_left(stalled, search.search_workspace(0), left)
            added.append(options[int(left.argmin())])
            if not left.min():
                break
        for mark in list(added):
            fewer = [other for other in added if other != mark]
            if check(board.with_numbers(fewer), without=self.off, budget=0).tier:
                added = fewer
        return added


def _options(start: Check, solution: bytes | None) -> list[Mark]:
    """The givens worth adding: the open candidates at the stall, of one solution or of any."""
    at_stall = [numbers for row in start.candidates or () for numbers in row]
    return [
        (*square, int(number))
        for index, (square, numbers) in enumerate(
            zip(start.board.room.squares, at_stall, strict=False)
        )
        for number in numbers
        if len(numbers) > 1 and (solution is None or solution[index] == int(number))
    ]
