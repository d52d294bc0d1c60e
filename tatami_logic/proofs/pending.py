"""Steps before they are pruned and numbered."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Protocol

from ..model.terms import ASSUMED, Mark, Square, Technique
from .next_round import Cause, NextRound
from .proof import Step
from .reasoning import RANK, Reasoning, gathered_sentence, techniques_of
from .wording import Deduction, names, sentence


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
    marks: tuple[Mark, ...]
    reasoning: Reasoning | None = None

    def only(self, marks: tuple[Mark, ...]) -> "PendingDeduction":
        squares = tuple(mark[:2] for mark in marks)
        return replace(self, deduction=self.deduction._replace(squares=squares), marks=marks)

    def step(self, rests_on: tuple[int, ...]) -> Step:
        deduction = self.deduction
        place, remove = (self.marks, ()) if deduction.writes else ((), self.marks)
        focus = deduction.holders if deduction.technique is Technique.TOUCH else deduction.scope
        text = sentence(deduction)
        if len(self.marks) < len(deduction.squares):
            text = f"{text} Start with {names([mark[:2] for mark in self.marks])}."
        said = (deduction.technique, self.tier, place, remove, rests_on, text, focus)
        return Step(*said, reasoning=self.reasoning)


def pending_writing(
    ahead: NextRound, use: Deduction, tier: int, marks: tuple[Mark, ...]
) -> PendingDeduction:
    """The step that writes these of a use's numbers."""
    use, needs = ahead.described(use), ahead.needs(use)
    removals, before = ahead.removals_among(needs), ahead.struck_before(needs)
    earlier = ahead.strikes_among(before)
    reasoning = Reasoning(
        gathered_sentence(use, [mark[:2] for mark in marks], removals, earlier),
        max(techniques_of(use, {**removals, **earlier}), key=RANK.__getitem__),
        ahead.written_behind([*needs, *before]),
    )
    return PendingDeduction(use, tier, needs, marks, reasoning)


def plainest_use(ahead: NextRound, mark: Mark) -> Deduction:
    """Of the uses that write this number: stated techniques before assumed, then the easiest."""

    def strangeness(use: Deduction) -> tuple[bool, bool, int, int]:
        removals = ahead.removals_among(ahead.needs(use))
        techniques = techniques_of(use, removals)
        is_beyond = not all(isinstance(technique, Technique) for technique in techniques)
        is_assumed = not techniques.isdisjoint(ASSUMED)
        return is_beyond, is_assumed, max(map(RANK.__getitem__, techniques)), len(removals)

    first, *others = uses = list(ahead.openings(mark))
    return min(uses, key=strangeness) if others else first


def pending_removals(ahead: NextRound, marks: Iterable[Mark]) -> Iterator[PendingDeduction]:
    """The steps that remove these candidates, the easiest first."""
    squares_by_cause: defaultdict[Cause, list[Square]] = defaultdict(list)
    for mark in sorted(marks):
        squares_by_cause[ahead.cause(mark)].append(mark[:2])
    for cause in sorted(squares_by_cause, key=lambda cause: (RANK[cause.technique], cause)):
        deduction = ahead.removal(cause, tuple(squares_by_cause[cause]))
        needs = tuple((*square, deduction.number) for square in deduction.holders)
        yield PendingDeduction(deduction, deduction.technique.tier, needs, deduction.marks)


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
