"""A pack's hints, and how a module holds sentences that must turn with the board."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import UNSET, UnsetType

import tatami_logic as tatami
from tatami_logic.model.terms import Square
from tatami_logic.proofs.walkthrough import writing_steps

from ..writing.keys import Result

_WHAT_TURNS = re.compile(r"r(\d+)c(\d+)|(row|column) (\d+)|(\d)")
"""Squares, lines and numbers. A sentence has no other digits."""


class PackedSquare(Result, frozen=True):
    row: int
    column: int


class PackedHint(PackedSquare, frozen=True):
    number: int
    technique: str | UnsetType = UNSET
    rests_on: Sequence[PackedSquare] | UnsetType = UNSET
    sentence: str | UnsetType = UNSET


def bare_hints(order: Sequence[Square], solution: Sequence[str]) -> list[PackedHint]:
    return [PackedHint(row, column, int(solution[row - 1][column - 1])) for row, column in order]


def explained_hints(board: tatami.Board, without: Iterable[str], budget: int) -> list[PackedHint]:
    """The hints of a board that has passed the gate, in the order that `orders_of` gives."""
    return [
        PackedHint(
            *step.place[0],
            why.technique,
            [PackedSquare(*square) for square in why.squares],
            why.sentence,
        )
        for step in writing_steps(board, without, budget)
        if (why := step.reasoning)
    ]


def pattern_of(hint: PackedHint) -> tuple[str, str]:
    """Its technique, and its sentence with {square}, {line} and {number} for what turns."""

    def blank(match: re.Match[str]) -> str:
        return "{square}" if match[1] else "{line}" if match[3] else "{number}"

    return str(hint.technique), _WHAT_TURNS.sub(blank, str(hint.sentence).replace(" an 8", " a 8"))


def hint_fields(hint: PackedHint, room: tatami.Room) -> Iterator[tuple[int, int]]:
    """What fills its pattern, and then the squares that it rests on: each value, and its most."""
    last_square, last_line = len(room.squares) - 1, len(room.lines) - 1
    for row, column, kind, line, number in _WHAT_TURNS.findall(str(hint.sentence)):
        if row:
            yield (int(row) - 1) * room.width + int(column) - 1, last_square
        elif kind:
            yield int(line) - 1 + room.height * (kind == "column"), last_line
        else:
            yield int(number) - 1, room.mat_length - 1
    rests_on = hint.rests_on or ()
    yield len(rests_on), last_square
    yield from (
        ((square.row - 1) * room.width + square.column - 1, last_square) for square in rests_on
    )
