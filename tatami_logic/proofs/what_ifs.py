"""what-if as a step that a player can follow: a short chain to a contradiction."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..beyond.compiled.what_if import NO_CONTRADICTION, follow, screen
from ..beyond.terms import BeyondTechnique
from ..compiled.grid import Bytes, Integers
from ..compiled.rounds import RoundWorkspace
from ..model.rules import Trouble
from ..model.terms import Mark, square_name
from .budget import Budget
from .next_round import NextRound
from .pending import (
    PendingDeduction,
    PendingStep,
    numbered,
    pending_removals,
    pending_writing,
    pruned,
)
from .proof import Step
from .reasoning import RANK

_FRUITLESS_FACTOR = 2  # a removal that leads to no number needs another deduction after it


@dataclass(frozen=True)
class WhatIf:
    mark: Mark
    chain: tuple[Step, ...]
    contradiction: Trouble
    needs: tuple[Mark, ...]

    @property
    def marks(self) -> tuple[Mark, ...]:
        return (self.mark,)

    def only(self, marks: tuple[Mark, ...]) -> "WhatIf":
        return self

    def step(self, rests_on: tuple[int, ...]) -> Step:
        lose = f"{square_name(self.mark)} can't be {self.mark[2]}"
        text = f"{lose}: writing it leads to a contradiction, as {self.contradiction.text}."
        said = (BeyondTechnique.WHAT_IF, None, (), self.marks, rests_on, text, (self.mark[:2],))
        return Step(*said, self.chain, self.contradiction)


def shortest_what_if(
    stall: NextRound, budget: Budget, leads_to_number: Callable[[tuple[Mark, ...]], bool]
) -> WhatIf | None:
    """The one that has to write the fewest numbers, as far as leaving out each in turn shows."""
    supposing, contenders = Supposing(stall, budget), []
    doomed = list(supposing.doomed())
    budget.spend(len(supposing.marks) - len(doomed))  # the doomed cost their node below
    for mark in doomed:
        if found := supposing.contradicted(mark, supposing.marks):
            factor = 1 if leads_to_number((mark,)) else _FRUITLESS_FACTOR
            rounds, written = found
            contenders.append((factor * (1 + rounds), factor, len(written), mark, written))
    best = None
    # A chain writes a number in each round at least, so most contenders needn't be shortened.
    for least_cost, factor, _, mark, written in sorted(contenders):
        if best and (least_cost, factor) >= best[:2]:
            break
        needed = supposing.shortened(mark, written)
        entry = (factor * (1 + len(needed)), factor, mark, needed)
        best = min(best or entry, entry)
    return supposing.told(*best[2:]) if best else None


def first_what_if(stall: NextRound, budget: Budget) -> WhatIf | None:
    """The first in reading order, with no search for a shorter chain."""
    supposing = Supposing(stall, budget)
    for mark in supposing.doomed():
        if found := supposing.contradicted(mark, supposing.marks):
            return supposing.told(mark, found[1])
    return None


class Supposing(NextRound):
    """A copy of a stall in which to try candidates. Its rounds offer the uses of every tier."""

    def __init__(self, stall: NextRound, budget: Budget) -> None:
        super().__init__(stall.board, stall.allowed)
        self.strike(stall.struck())
        self._stall, self._budget = stall, budget
        self.marks = [
            (*square, number)
            for square, mask in stall.candidates().items()
            for number in range(1, self.room.mat_length + 1)
            if square not in stall.numbers and mask >> number - 1 & 1
        ]
        self._all_wanted, self._survey = self._masks(self.marks), _survey_every_tier

    def doomed(self) -> Iterator[Mark]:
        """The candidates that lead to a contradiction. Far quicker than following each one."""
        untried = self._all_wanted.copy()
        stall = (self._packed, self._cells, self.allowed, self._workspace)
        while (found := screen(*stall, untried)) != NO_CONTRADICTION:
            index, number = divmod(found, self.room.mat_length)
            yield (*self.room.squares[index], number + 1)

    def contradicted(self, mark: Mark, wanted: list[Mark]) -> tuple[int, list[Mark]] | None:
        """The rounds and the numbers that it takes, writing none but those wanted."""
        self._budget.spend(1)
        cells = self._cells.copy()
        cells[self._index(mark)] = mark[2]
        before = cells.copy()
        masks = self._all_wanted if wanted is self.marks else self._masks(wanted)
        rounds = follow(self._packed, cells, masks, self.allowed, self._workspace)
        if rounds == NO_CONTRADICTION:
            return None
        new = np.flatnonzero(cells != before).tolist()
        return rounds, [(*self.room.squares[index], int(cells[index])) for index in new]

    def shortened(self, mark: Mark, written: list[Mark]) -> list[Mark]:
        """Leave out each number that the contradiction can do without, the farthest first."""
        for spare in sorted(
            written, key=lambda square: -abs(square[0] - mark[0]) - abs(square[1] - mark[1])
        ):
            others = [placed for placed in written if placed != spare]
            if spare in written and (found := self.contradicted(mark, others)):
                written = found[1]
        return written

    def told(self, mark: Mark, wanted: list[Mark]) -> WhatIf:
        """The chain, a step at a time. This uses up the copy."""
        steps: list[PendingStep] = []
        to_write = set(wanted)
        # A chain is shown below the deductions before it, so its sentences needn't retrace them.
        self.strikes = {gone: why._replace(after=()) for gone, why in self._stall.strikes.items()}
        self.write([mark])
        while not self.trouble:
            uses = sorted(self.openings(), key=lambda opening: RANK[opening.technique])
            use = next(use for use in uses if not to_write.isdisjoint(use.marks))
            writing = pending_writing(self, use, use.technique.tier, use.marks)
            steps += [*self._removals(writing.needs, steps), writing]
            self.write(use.marks)
        last_needs = tuple(self.needs_of_trouble())
        chain = pruned([*steps, *self._removals(last_needs, steps)], last_needs, False)
        cited = {*last_needs, *(need for pending in chain for need in pending.needs)}
        made = {mark, *(mark for pending in chain for mark in pending.marks)}
        return WhatIf(mark, numbered(chain), self.trouble, tuple(sorted(cited - made)))

    def _removals(
        self, needs: tuple[Mark, ...], steps: list[PendingStep]
    ) -> list[PendingDeduction]:
        """The steps for those removals that the stall and the chain so far lack."""
        made = {mark for pending in steps for mark in pending.marks}
        empty = (mark for mark in needs if mark[:2] not in self.numbers and mark not in made)
        return list(
            pending_removals(
                self, (square for square in empty if not self._stall.is_removed(square))
            )
        )

    def _index(self, mark: Mark) -> int:
        return (mark[0] - 1) * self.room.width + mark[1] - 1

    def _masks(self, marks: list[Mark]) -> Integers:
        masks = np.zeros(len(self._cells), np.int64)
        for mark in marks:
            masks[self._index(mark)] |= 1 << mark[2] - 1
        return masks


def _survey_every_tier(packed: Bytes, cells: Bytes, allowed: int, workspace: RoundWorkspace) -> int:
    """As `survey_board`, with the contradictions of a what-if; 0 at one of those, else 1."""
    nothing = np.zeros(len(cells), np.int64)
    return int(follow(packed, cells, nothing, allowed, workspace) == NO_CONTRADICTION)
