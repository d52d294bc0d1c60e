"""Steps before they are pruned and numbered."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Protocol

from ..model.terms import TECHNIQUES, Mark, Square, Technique
from .next_round import Cause, NextRound
from .proof import Step
from .wording import Deduction, sentence

RANK = {technique: rank for rank, technique in enumerate(TECHNIQUES)}


class PendingStep(Protocol):
    @property
    def marks(self) -> tuple[Mark, ...]:
        """What it writes, or else removes."""

    @property
    def needs(self) -> tuple[Mark, ...]:
        """The written numbers and the removed candidates that it relies on."""

    def only(self, marks: tuple[Mark, ...]) -> "PendingStep":
        """The same, with just some of its removals."""

    def step(self, rests_on: tuple[int, ...]) -> Step: ...


@dataclass(frozen=True)
class PendingDeduction:
    """A use of a technique that the game teaches."""

    deduction: Deduction
    tier: int
    needs: tuple[Mark, ...]

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple((*square, self.deduction.number) for square in self.deduction.squares)

    def only(self, marks: tuple[Mark, ...]) -> "PendingDeduction":
        squares = tuple(mark[:2] for mark in marks)
        return replace(self, deduction=replace(self.deduction, squares=squares))

    def step(self, rests_on: tuple[int, ...]) -> Step:
        deduction = self.deduction
        place, remove = (self.marks, ()) if deduction.writes else ((), self.marks)
        focus = deduction.holders if deduction.technique is Technique.TOUCH else deduction.scope
        text = sentence(deduction)
        return Step(deduction.technique, self.tier, place, remove, rests_on, text, focus)


def pending_removals(ahead: NextRound, marks: Iterable[Mark]) -> Iterator[PendingDeduction]:
    """The steps that remove these candidates, the easiest first."""
    squares_by_cause: defaultdict[Cause, list[Square]] = defaultdict(list)
    for mark in sorted(marks):
        squares_by_cause[ahead.cause(mark)].append(mark[:2])
    for cause in sorted(squares_by_cause, key=lambda cause: (RANK[cause.technique], cause)):
        deduction = ahead.removal(cause, tuple(squares_by_cause[cause]))
        needs = tuple((*square, deduction.number) for square in deduction.holders)
        yield PendingDeduction(deduction, deduction.technique.tier, needs)


def pruned(
    pending_steps: Sequence[PendingStep], last_needs: Iterable[Mark], every_number: bool = True
) -> list[PendingStep]:
    """Keep what the end depends on, and every number unless told otherwise.

    A documented removal moves to just before its first use. A step beyond the help page stays
    where it is, as that is where the documented techniques stalled.
    """
    first_use = dict.fromkeys(last_needs, len(pending_steps))
    ordered: list[tuple[int, int, PendingStep]] = []
    for index, pending in reversed(list(enumerate(pending_steps))):
        uses = sorted((first_use[mark], mark) for mark in pending.marks if mark in first_use)
        if not isinstance(pending, PendingDeduction):
            parts = {index: pending.only(tuple(sorted(mark for _, mark in uses)))} if uses else {}
        elif pending.deduction.writes:
            parts = {index: pending} if uses or every_number else {}
        else:
            groups = groupby(uses, key=lambda use: use[0])
            parts = {user: pending.only(tuple(mark for _, mark in uses)) for user, uses in groups}
        ordered += [(user, index, part) for user, part in parts.items()]
        first_use.update(dict.fromkeys(pending.needs if parts else (), index))
    return [pending for *_, pending in sorted(ordered, key=lambda entry: entry[:2])]


def numbered(pending_steps: Iterable[PendingStep]) -> tuple[Step, ...]:
    made_by: dict[Mark, int] = {}
    steps = []
    for index, pending in enumerate(pending_steps):
        rests_on = {made_by[mark] for mark in pending.needs if mark in made_by}
        steps.append(pending.step(tuple(sorted(rests_on))))
        made_by.update(dict.fromkeys(pending.marks, index))
    return tuple(steps)
