"""Build a proof that a player could follow: always the easiest number next."""

from collections.abc import Iterable
from dataclasses import replace

from noguess_core.arguments import require

from ..beyond.terms import Beyond
from ..model.board import Board
from ..model.rules import Trouble, clashes
from ..model.terms import DEFAULT_BUDGET, Mark, Square, Verdict, allowed_bits, switched_off
from ..verdicts.checking import CANDIDATE_TEXTS, check
from .budget import OutOfBudget
from .next_round import NextRound
from .pending import (
    PendingDeduction,
    PendingStep,
    numbered,
    pending_removals,
    pending_writing,
    plainest_use,
    pruned,
)
from .proof import Proof, Step


def explain(
    board: Board,
    *,
    without: Iterable[str] = (),
    all_steps: bool = False,
    budget: int = DEFAULT_BUDGET,
    max_numbers: int | None = None,
    beyond: bool = False,
    after: Square | None = None,
) -> Proof:
    """The board's proof, or the steps as far as they go.

    With `all_steps`, it keeps the removals that nothing uses, and prints in the long form. With
    `max_numbers`, it stops once it has written that many. With `beyond`, a `stuck` board goes on
    past the stall, by line-fill and what-if. `after` is the square that the player wrote last.
    """
    off, all_steps = switched_off(without), require.flag("all_steps", all_steps)
    most = None if max_numbers is None else require.limit("max_numbers", max_numbers)
    beyond, result = require.flag("beyond", beyond), check(board, without=off, budget=budget)
    if after is not None and after not in board.room.squares:
        raise require.refusal("after", "a square of the board, as (row, column)", after)
    if next(clashes(board), None):
        return Proof(board, off, result.verdict, (), result.trouble)
    walk = _Walk(NextRound(board, allowed_bits(off)), all_steps, most, after)
    walk.write_numbers()
    trouble, needed = result.trouble, None
    if beyond and result.verdict is Verdict.STUCK:
        needed = walk.go_beyond(require.budget(budget) - result.nodes)
        trouble = _ending(walk.stall(), needed)
    contradiction = walk.end()
    steps = numbered(walk.steps if all_steps else pruned(walk.steps, walk.last_needs))
    ending = (contradiction or trouble, needed, walk.stall())
    return Proof(board, off, result.verdict, steps, *ending, all_steps)


def writing_steps(board: Board, without: Iterable[str], budget: int) -> list[Step]:
    """The steps that write a board's numbers, for a board that a check has shown can be finished.

    They are those of `explain` with `beyond`, until comparing deductions has used up `budget`.
    From there on, each stall is passed by the first deductions found. They have no `rests_on`.
    """
    walk = _Walk(NextRound(board, allowed_bits(switched_off(without))), False, None, None)
    walk.lists_removals = False
    walk.write_numbers()
    if walk.ahead.board.blanks:
        walk.go_beyond(require.budget(budget), must_finish=True)
    if walk.ahead.board.blanks:
        raise ValueError("the techniques don't finish this board, even with line-fill and what-if")
    return [
        pending.step(())
        for pending in walk.steps
        if isinstance(pending, PendingDeduction) and pending.deduction.writes
    ]


def _ending(stall: dict[Square, str], needed: Beyond | None) -> Trouble | None:
    if needed not in (Beyond.DEEPER, Beyond.UNKNOWN):
        return None
    left = f"it has one solution, but {len(stall)} squares are still empty"
    return Trouble(f"{left}; {needed.text}", tuple(stall))


class _Walk:
    """A candidate is removed only once a step needs that, so it goes for its simplest reason."""

    def __init__(
        self, ahead: NextRound, all_steps: bool, most: int | None, last: Square | None
    ) -> None:
        self.ahead, self.all_steps, self.last_square = ahead, all_steps, last
        self.stop_at = len(ahead.room.squares) if most is None else len(ahead.numbers) + most
        self.steps: list[PendingStep] = []
        self.removed: set[Mark] = set()
        self.last_needs: list[Mark] = []
        self.lists_removals = True

    def write_numbers(self) -> None:
        """Write numbers until there are enough, or the documented techniques write no more."""
        ahead = self.ahead
        while len(ahead.numbers) < self.stop_at and ahead.tier:
            mark = ahead.easiest(self.last_square)
            writing = pending_writing(ahead, plainest_use(ahead, mark), ahead.tier, (mark,))
            self._remove([*writing.needs, *ahead.facts([mark[:2]] if self.all_steps else ())])
            self.steps.append(writing)
            self.last_square = mark[:2]
            ahead.write([mark])

    def go_beyond(self, budget: int, must_finish: bool = False) -> Beyond | None:
        """Go on from the stall, and say what that took; None if told to stop short.

        With `must_finish`, the end of the budget ends only the choosing among deductions.
        """
        from .past_stall import Explorer, strike

        ahead, explorer = self.ahead, Explorer(self.ahead, budget)
        while len(ahead.numbers) < min(self.stop_at, len(ahead.room.squares)):
            self._remove(ahead.removals() if self.all_steps else ())
            try:
                pending_steps = explorer.way_on(self.all_steps)
            except OutOfBudget:
                if not must_finish:
                    return Beyond.UNKNOWN
                explorer.stop_choosing()
                continue
            for pending in pending_steps:
                self._remove(pending.needs)
                self.steps.append(pending)
                self.removed.update(pending.marks)
                strike(ahead, pending)
            if not ahead.tier:
                return Beyond.DEEPER
            self.write_numbers()
        return None if ahead.board.blanks else explorer.hardest

    def end(self) -> Trouble | None:
        """At a stall, make the last removals. Returns the contradiction, if there is one."""
        ahead = self.ahead
        if not ahead.tier:
            self._remove(ahead.removals())
        if not ahead.trouble:
            return None
        self.last_needs = ahead.needs_of_trouble()
        return replace(ahead.trouble, text=f"a contradiction: {ahead.trouble.text}")

    def stall(self) -> dict[Square, str]:
        """The candidates of the empty squares, if the walk has stalled."""
        ahead = self.ahead
        masks = {} if ahead.tier or ahead.trouble else ahead.candidates()
        return {
            square: CANDIDATE_TEXTS[mask]
            for square, mask in masks.items()
            if square not in ahead.numbers
        }

    def _remove(self, marks: Iterable[Mark]) -> None:
        if not self.lists_removals:
            return
        unmade = {mark for mark in marks if mark[:2] not in self.ahead.numbers} - self.removed
        self.steps += pending_removals(self.ahead, unmade)
        self.removed |= unmade
