"""The long form of a proof: a sentence for each use of a technique."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from ..model.room import Line
from ..model.terms import (
    Mark,
    Square,
    Technique,
    listing,
    so_many,
    span_name,
    square_name,
    with_article,
)


class Deduction(NamedTuple):
    """What a step looked at and what followed, before it is numbered and worded."""

    technique: Technique
    number: int
    squares: tuple[Square, ...]
    """The squares that take or lose the number."""
    writes: bool
    scope: tuple[Square, ...]
    """A square, a mat, a line, or the rest of a line."""
    holders: tuple[Square, ...] = ()
    """The squares in scope where the number is already written."""
    line: Line | None = None
    open_squares: tuple[Square, ...] = ()
    """The empty squares in scope that can hold the number."""

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple((*square, self.number) for square in self.squares)

    @property
    def runs(self) -> list[list[Square]]:
        """The open squares, in groups of neighbours."""
        runs: list[list[Square]] = []
        for square in self.open_squares:
            if runs and sum(square) == sum(runs[-1][-1]) + 1:
                runs[-1].append(square)
            else:
                runs.append([square])
        return runs

    @property
    def mats_along(self) -> int:
        """For mat-supply: how many mats lie along the line."""
        line = line_of(self)
        return line.quota - len(self.scope) * line.quota // len(line.squares)


def sentence(step: Deduction) -> str:
    number, targets = step.number, names(step.squares)
    lose = f"{targets} can't be {number}"
    match step.technique:
        case Technique.TOUCH:
            verb = "touches" if len(step.squares) == 1 else "touch"
            return f"{lose}: {_it(step.squares)} {verb} the {number} in {names(step.holders)}."
        case Technique.MAT_TAKEN:
            return f"{lose}: the mat already has its {number}, in {names(step.holders)}."
        case Technique.LAST_NUMBER:
            return f"Only {number} is left for {targets}, so it goes there."
        case Technique.MAT_PLACE:
            mat = span_name(step.scope)
            return f"The mat {mat} needs {with_article(number)}, and only {targets} can take it."
        case Technique.LINE_FULL:
            line = line_of(step)
            has = number if line.quota == 1 else so_many(line.quota, number)
            return f"{lose}: {line.name} already has its {has}, in {names(step.holders)}."
        case Technique.LINE_NEEDS:
            return f"{line_of(step).name.capitalize()} still needs {_only_places(step)}."
        case Technique.MAT_SUPPLY:
            return _supply_sentence(step, line_of(step), lose)
        case Technique.RUN_SPACING:
            return _spacing_sentence(step, line_of(step))
        case _:
            assert_never(step.technique)


def line_of(step: Deduction) -> Line:
    assert step.line is not None
    return step.line


def _only_places(step: Deduction) -> str:
    needed = so_many(len(step.squares), step.number)
    return f"{needed}, and only {names(step.squares)} can take {_it(step.squares, 'them')}"


def _supply_sentence(step: Deduction, line: Line, lose: str) -> str:
    mats = step.mats_along
    supply = f"gets {so_many(mats, step.number)} from the {'mats' if mats > 1 else 'mat'} along it"
    if step.writes:
        needs = f"Its other squares still need {_only_places(step)}"
        return f"{line.name.capitalize()} {supply}. {needs}."
    rest = "other" if len(step.holders) == 1 else "others"
    return f"{lose}: {line.name} {supply}, and has the {rest} in {names(step.holders)}."


def _spacing_sentence(step: Deduction, line: Line) -> str:
    runs = step.runs
    needed = so_many(line.quota - len(step.holders), step.number)
    start = f"{line.name.capitalize()} still needs {needed}, and only"
    if len(runs) == 1 and len(runs[0]) > 1:
        where = (
            "at its ends" if len(runs[0]) == 3 else f"in every other square: {names(step.squares)}"
        )
        return f"{start} the stretch {span_name(runs[0])} can take them, so they go {where}."
    fits = listing(
        span_name(run) + (f" (room for {(len(run) + 1) // 2})" if len(run) > 1 else "")
        for run in runs
    )
    return (
        f"{start} {fits} can take them without two touching. "
        f"That is just enough, so {step.number} goes in {names(step.squares)}."
    )


def names(squares: Sequence[Square]) -> str:
    return listing(map(square_name, squares))


def _it(squares: Sequence[Square], plural: str = "they") -> str:
    return "it" if len(squares) == 1 else plural
