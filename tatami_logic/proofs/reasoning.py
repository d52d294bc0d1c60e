"""Why a number is written, with its reasons gathered into one sentence, as a person gives them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from ..beyond.terms import BeyondTechnique
from ..model.room import Line
from ..model.terms import (
    TECHNIQUES,
    Mark,
    Square,
    Technique,
    in_words,
    listing,
    so_many,
    span_name,
    square_name,
    with_article,
)
from .wording import Deduction, line_of, names

RANK = {technique: rank for rank, technique in enumerate((*TECHNIQUES, *BeyondTechnique))}
"""From the easiest technique to the hardest."""


class Strike(NamedTuple):
    """A removal by a technique beyond the help page."""

    technique: BeyondTechnique
    line: Line | None
    holders: tuple[Square, ...]
    """The written squares that it rests on, other than by way of `after`."""
    after: tuple[Mark, ...]
    """The earlier removals beyond the help page that it rests on."""
    turn: int
    """A later deduction has a higher one."""

    @property
    def how(self) -> str:
        return f"line-fill on {self.line.name}" if self.line else "what-if"


Removals = Mapping[Mark, Deduction | Strike]
"""Candidates that are gone, each with the simplest reason that there is by now."""


@dataclass(frozen=True)
class Reasoning:
    sentence: str
    technique: Technique | BeyondTechnique
    """The hardest that the number rests on."""
    squares: tuple[Square, ...]
    """The written squares that it rests on. Their numbers alone are enough for it."""


def techniques_of(use: Deduction, removals: Removals) -> set[Technique | BeyondTechnique]:
    return {use.technique, *(removal.technique for removal in removals.values())}


def gathered_sentence(
    use: Deduction, written: Sequence[Square], removals: Removals, earlier: Mapping[Mark, Strike]
) -> str:
    """Say why a use writes its number in the squares `written`.

    `earlier` are the removals beyond the help page that those among `removals` rest on.
    """
    conclusion = f"{names(written)} {'are' if written[1:] else 'is'} {use.number}"
    if use.technique is Technique.LAST_NUMBER:
        return f"{conclusion}: {_why_no_other_number(removals, earlier)}."
    reasons = list(_reasons(removals, earlier, _squares_in_mat, _squares_touching, square_name))
    because = f", as {_joined(reasons)}" if reasons else ""
    return f"{conclusion}: {_why_no_other_place(use)}{because}."


def _why_no_other_number(removals: Removals, earlier: Mapping[Mark, Strike]) -> str:
    if all(removal.technique is Technique.MAT_TAKEN for removal in removals.values()):
        return f"its mat has the other {in_words(len(removals)) if len(removals) > 1 else 'number'}"
    reasons = _reasons(
        removals, earlier, _numbers_in_mat, _numbers_touched, lambda mark: str(mark[2])
    )
    return _joined(list(reasons))


def _why_no_other_place(use: Deduction) -> str:
    if use.technique is Technique.MAT_PLACE:
        return f"its mat has no other place for {with_article(use.number)}"
    line = line_of(use)
    if use.technique is Technique.RUN_SPACING:
        needed = _still_needed(use, line.quota - len(use.holders))
        runs = listing(map(span_name, use.runs))
        return f"{line.name} needs {needed}, which only just fit in {runs} without touching"
    needs = f"{line.name} needs {_still_needed(use, len(use.squares))}"
    if use.technique is Technique.MAT_SUPPLY:
        needs = f"{needs} outside {_mats_along(use)}"
    if use.squares[1:]:
        return f"{needs}, and only {names(use.squares)} can take them"
    return f"{needs} and has no other place for it"


def _still_needed(use: Deduction, count: int) -> str:
    if count == 1:
        return f"another {use.number}" if use.holders else with_article(use.number)
    return f"{in_words(count)} {'more ' if use.holders else ''}{use.number}s"


def _mats_along(use: Deduction) -> str:
    return f"the {'mats' if use.mats_along > 1 else 'mat'} along it"


def _reasons(
    removals: Removals,
    earlier: Mapping[Mark, Strike],
    in_mat: Callable[[list[Mark]], str],
    touching: Callable[[list[Mark]], str],
    name: Callable[[Mark], str],
) -> Iterator[str]:
    """The mat first, then the neighbours, then each line, and last what lies beyond."""
    struck: dict[Mark, Strike] = {}
    for technique, words in ((Technique.MAT_TAKEN, in_mat), (Technique.TOUCH, touching)):
        if marks := [mark for mark in removals if removals[mark].technique is technique]:
            yield words(marks)
    counted: dict[tuple[Technique, str], dict[int, Deduction]] = {}
    for mark, removal in sorted(removals.items(), key=lambda item: RANK[item[1].technique]):
        if isinstance(removal, Strike):
            struck[mark] = removal
        elif removal.technique.tier > 1:
            counted.setdefault((removal.technique, line_of(removal).name), {})[mark[2]] = removal
    yield from (_line_is_full(list(by_number.values())) for by_number in counted.values())
    if earlier:
        yield _struck_in_turn({**earlier, **struck})
    else:
        yield from _struck_at_once(struck, name)


def _struck_at_once(struck: Mapping[Mark, Strike], name: Callable[[Mark], str]) -> Iterator[str]:
    """Clauses for deductions that a player can make in any order."""
    lost: dict[str, list[str]] = {}
    for mark, strike in struck.items():
        lost.setdefault(strike.how, []).append(name(mark))
    return (f"{how} rules out {listing(named)}" for how, named in lost.items())


def _struck_in_turn(struck: Mapping[Mark, Strike]) -> str:
    """One clause for deductions that rest on each other, in the order to make them in."""
    lost: dict[tuple[int, str], list[str]] = {}
    for mark, strike in sorted(struck.items()):
        lost.setdefault((strike.turn, strike.how), []).append(f"{mark[2]} in {square_name(mark)}")
    in_turn = sorted(lost.items())
    return ", then ".join(f"{how} rules out {listing(named)}" for (_, how), named in in_turn)


def _line_is_full(removals: list[Deduction]) -> str:
    """They are by one technique on one line, each for a number of its own."""
    first, numbers = removals[0], [removal.number for removal in removals]
    line, held = line_of(first), len(first.holders)
    match first.technique:
        case Technique.LINE_FULL if held == 1:
            return f"{line.name} has its {listing(numbers)}"
        case Technique.LINE_FULL:
            plurals = listing(f"{number}s" for number in numbers)
            return f"{line.name} has {'all' if held > 2 else 'both'} its {plurals}"
        case Technique.MAT_SUPPLY:
            has = listing(so_many(held, n) if held > 1 else with_article(n) for n in numbers)
            rest = "rest" if first.mats_along > 1 or numbers[1:] else "other"
            return f"{line.name} has {has} and gets the {rest} from {_mats_along(first)}"
        case (
            Technique.TOUCH
            | Technique.MAT_TAKEN
            | Technique.LAST_NUMBER
            | Technique.MAT_PLACE
            | Technique.LINE_NEEDS
            | Technique.RUN_SPACING
        ):
            raise AssertionError(f"{first.technique} doesn't remove by counting a line")
        case _:
            assert_never(first.technique)


def _numbers_in_mat(marks: list[Mark]) -> str:
    return f"its mat has {listing(with_article(mark[2]) for mark in marks)}"


def _numbers_touched(marks: list[Mark]) -> str:
    return f"it touches {listing(with_article(mark[2]) for mark in marks)}"


def _squares_in_mat(marks: list[Mark]) -> str:
    verb = "each share" if marks[1:] else "shares"
    return f"{listing(map(square_name, marks))} {verb} a mat with {with_article(marks[0][2])}"


def _squares_touching(marks: list[Mark]) -> str:
    verb = "each touch" if marks[1:] else "touches"
    return f"{listing(map(square_name, marks))} {verb} {with_article(marks[0][2])}"


def _joined(clauses: list[str]) -> str:
    *most, last = clauses
    return f"{', '.join(most)}, and {last}" if most else last
