"""The three rules, applied to written numbers in plain Python."""

from collections.abc import Iterator
from dataclasses import dataclass

from .board import Board
from .terms import Square, listing, so_many, span_name, square_name


@dataclass(frozen=True)
class Trouble:
    """Something wrong on a board: what, and where."""

    text: str
    squares: tuple[Square, ...]


def clashes(board: Board) -> Iterator[Trouble]:
    """Every group of written numbers that breaks a rule."""
    room, numbers = board.room, board.numbers
    for mat in room.mats:
        for number, squares in _crowded(numbers, mat, 1):
            yield Trouble(
                f"{_names(squares)} hold {number} in one mat, {span_name(mat)} "
                "(rule 1: each number once in a mat)",
                squares,
            )
    for line in room.lines:
        for number, squares in _crowded(numbers, line.squares, line.quota):
            yield Trouble(
                f"{line.name} has {so_many(len(squares), number)}, at {_names(squares)}, "
                f"but its quota is {line.quota} (rule 2: each number equally often in a line)",
                squares,
            )
    for (row, column), number in numbers.items():
        for other in ((row, column + 1), (row + 1, column)):
            if numbers.get(other) == number:
                squares = ((row, column), other)
                yield Trouble(
                    f"{_names(squares)} both hold {number} and touch "
                    "(rule 3: equal numbers don't share an edge)",
                    squares,
                )


def _crowded(
    numbers: dict[Square, int], squares: tuple[Square, ...], quota: int
) -> list[tuple[int, tuple[Square, ...]]]:
    places: dict[int, list[Square]] = {}
    for square in squares:
        if square in numbers:
            places.setdefault(numbers[square], []).append(square)
    return [(number, tuple(found)) for number, found in places.items() if len(found) > quota]


def _names(squares: tuple[Square, ...]) -> str:
    return listing(map(square_name, squares))
