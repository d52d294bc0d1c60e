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
from .pending import RANK, PendingDeduction, PendingStep, numbered, pending_removals, pruned
from .proof import Proof
from .wording import Deduction


def explain(
    board: Board,
    *,
    without: Iterable[str] = (),
    all_steps: bool = False,
    budget: int = DEFAULT_BUDGET,
    max_numbers: int | None = None,
    beyond: bool = False,
) -> Proof:
    """The board's proof, or the steps as far as they go.

    Removals that nothing uses are left out unless `all_steps` is set. With `max_numbers`, it
    stops after the step that writes that many. With `beyond`, a `stuck` board goes on past the
    stall, by line-fill and what-if.
    """
    off, all_steps = switched_off(without), require.flag("all_steps", all_steps)
    most = None if max_numbers is None else require.limit("max_numbers", max_numbers)
    beyond, result = require.flag("beyond", beyond), check(board, without=off, budget=budget)
    if next(clashes(board), None):
        return Proof(board, off, result.verdict, (), result.trouble)
    regretted: set[Mark] = set()
    while True:
        walk = _Walk(board, allowed_bits(off), regretted, most)
        walk.write_numbers()
        if walk.regrets <= regretted:
            break
        regretted = regretted | walk.regrets
    trouble, needed = result.trouble, None
    if beyond and result.verdict is Verdict.STUCK:
        needed = walk.go_beyond(require.budget(budget) - result.nodes, all_steps)
        trouble = _ending(walk.stall(), needed)
    contradiction = walk.end()
    steps = numbered(walk.steps if all_steps else pruned(walk.steps, walk.last_needs))
    return Proof(board, off, result.verdict, steps, contradiction or trouble, needed, walk.stall())


def _ending(stall: dict[Square, str], needed: Beyond | None) -> Trouble | None:
    if needed not in (Beyond.DEEPER, Beyond.UNKNOWN):
        return None
    left = f"it has one solution, but {len(stall)} squares are still empty"
    return Trouble(f"{left}; {needed.text}", tuple(stall))


class _Walk:
    """A candidate is removed only once. If tier 2 removes one that tier 1 would have removed later,
    a tier-1 number may have to cite that step. The walk regrets it, and the next one avoids it.
    """

    def __init__(self, board: Board, allowed: int, avoid: set[Mark], most: int | None) -> None:
        self.avoid, self.regrets = avoid, set[Mark]()
        self.ahead = NextRound(board, allowed)
        self.stop_at = len(board.cells) if most is None else len(self.ahead.numbers) + most
        self.steps: list[PendingStep] = []
        self.removed: dict[Mark, int] = {}  # with the tier that removed it
        self.last_needs: list[Mark] = []
        self.last_square = (1, 1)

    def write_numbers(self) -> None:
        """Write numbers until there are enough, or the documented techniques write no more."""
        ahead = self.ahead
        while len(ahead.numbers) < self.stop_at and ahead.tier:
            self._remove(ahead.new_tier_1_removals())
            deduction, needs = self._easiest()
            self._remove(needs)
            self.steps.append(PendingDeduction(deduction, ahead.tier, needs))
            self.last_square = deduction.squares[-1]
            ahead.write(self.steps[-1].marks)

    def go_beyond(self, budget: int, all_steps: bool) -> Beyond | None:
        """Go on from the stall, and say what that took; None if told to stop short."""
        from .past_stall import Explorer

        ahead, explorer = self.ahead, Explorer(self.ahead, budget)
        while len(ahead.numbers) < min(self.stop_at, len(ahead.room.squares)):
            self._remove(ahead.removals() if all_steps else ())
            try:
                pending_steps = explorer.way_on(all_steps)
            except OutOfBudget:
                return Beyond.UNKNOWN
            for pending in pending_steps:
                self._remove(pending.needs)
                self.steps.append(pending)
                self.removed.update(dict.fromkeys(pending.marks, 1))
                ahead.strike(pending.marks)
            if not ahead.tier:
                return Beyond.DEEPER
            self.write_numbers()
        return None if ahead.board.blanks else explorer.hardest

    def end(self) -> Trouble | None:
        """At a stall, make the last removals. Returns the contradiction, if there is one."""
        ahead = self.ahead
        if not ahead.tier:
            self._remove(ahead.new_tier_1_removals())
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

    def _easiest(self) -> tuple[Deduction, tuple[Mark, ...]]:
        """The simplest technique, nearest to where the player is looking."""
        ahead, (row, column) = self.ahead, self.last_square

        def effort(deduction: Deduction) -> tuple[int, int]:
            first = deduction.squares[0]
            distance = abs(first[0] - row) + abs(first[1] - column)
            return RANK[deduction.technique], distance

        choices = sorted(ahead.openings(), key=effort)
        for choice in choices:
            needs = ahead.needs(choice)
            if not self._too_hard(needs) and (
                ahead.tier == 1 or self.avoid.isdisjoint(self._unmade(needs))
            ):
                return ahead.described(choice), needs
        needs = ahead.needs(choices[0])
        self.regrets.update(self._too_hard(needs))
        return ahead.described(choices[0]), needs

    def _too_hard(self, needs: Iterable[Mark]) -> list[Mark]:
        return [mark for mark in needs if self.removed.get(mark, 1) > self.ahead.tier]

    def _unmade(self, marks: Iterable[Mark]) -> list[Mark]:
        return [mark for mark in marks if mark not in self.removed]

    def _remove(self, marks: Iterable[Mark]) -> None:
        empty = [mark for mark in self._unmade(marks) if mark[:2] not in self.ahead.numbers]
        for pending in pending_removals(self.ahead, empty):
            self.steps.append(pending)
            self.removed.update(dict.fromkeys(pending.marks, pending.tier))
