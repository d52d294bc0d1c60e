"""Steps put into the game's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from ..model.room import Line
from ..model.terms import Square, Technique, listing, so_many, span_name, square_name


@dataclass(frozen=True)
class Deduction:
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


def sentence(step: Deduction) -> str:
    number, targets = step.number, _names(step.squares)
    lose = f"{targets} can't be {number}"
    match step.technique:
        case Technique.TOUCH:
            verb = "touches" if len(step.squares) == 1 else "touch"
            return f"{lose}: {_it(step.squares)} {verb} the {number} in {_names(step.holders)}."
        case Technique.MAT_TAKEN:
            return f"{lose}: the mat already has its {number}, in {_names(step.holders)}."
        case Technique.LAST_NUMBER:
            return f"Only {number} is left for {targets}, so it goes there."
        case Technique.MAT_PLACE:
            mat = span_name(step.scope)
            return f"The mat {mat} needs a {number}, and only {targets} can take it.".replace(
                "a 8", "an 8"
            )
        case Technique.LINE_FULL:
            line = _line(step)
            has = number if line.quota == 1 else so_many(line.quota, number)
            return f"{lose}: {line.name} already has its {has}, in {_names(step.holders)}."
        case Technique.LINE_NEEDS:
            return f"{_line(step).name.capitalize()} still needs {_only_places(step)}."
        case Technique.MAT_SUPPLY:
            return _supply_sentence(step, _line(step), lose)
        case Technique.RUN_SPACING:
            return _spacing_sentence(step, _line(step))
        case _:
            assert_never(step.technique)


def _line(step: Deduction) -> Line:
    assert step.line is not None
    return step.line


def _only_places(step: Deduction) -> str:
    needed = so_many(len(step.squares), step.number)
    return f"{needed}, and only {_names(step.squares)} can take {_it(step.squares, 'them')}"


def _supply_sentence(step: Deduction, line: Line, lose: str) -> str:
    mats = line.quota - len(step.scope) * line.quota // len(line.squares)
    supply = f"gets {so_many(mats, step.number)} from the {'mats' if mats > 1 else 'mat'} along it"
    if step.writes:
        needs = f"Its other squares still need {_only_places(step)}"
        return f"{line.name.capitalize()} {supply}. {needs}."
    rest = "other" if len(step.holders) == 1 else "others"
    return f"{lose}: {line.name} {supply}, and has the {rest} in {_names(step.holders)}."


def _spacing_sentence(step: Deduction, line: Line) -> str:
    runs: list[list[Square]] = []
    for square in step.open_squares:
        if runs and sum(square) == sum(runs[-1][-1]) + 1:
            runs[-1].append(square)
        else:
            runs.append([square])
    needed = so_many(line.quota - len(step.holders), step.number)
    start = f"{line.name.capitalize()} still needs {needed}, and only"
    if len(runs) == 1 and len(runs[0]) > 1:
        where = (
            "at its ends" if len(runs[0]) == 3 else f"in every other square: {_names(step.squares)}"
        )
        return f"{start} the run {span_name(runs[0])} can take them, so they go {where}."
    fits = listing(
        span_name(run) + (f" (room for {(len(run) + 1) // 2})" if len(run) > 1 else "")
        for run in runs
    )
    return (
        f"{start} {fits} can take them without two touching. "
        f"That is just enough, so {step.number} goes in {_names(step.squares)}."
    )


def _names(squares: Sequence[Square]) -> str:
    return listing(map(square_name, squares))


def _it(squares: Sequence[Square], plural: str = "they") -> str:
    return "it" if len(squares) == 1 else plural
