"""Moves, and their text: `r1c9-r2c1` or `add`."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

Square = tuple[int, int]
"""(row, column), counted from 1, on the board as it stands."""

ADD = "add"
COMMON_MOVES = 8192
"""Games use the same few thousand moves, and reading and writing them is most of a solve."""
_PAIR = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})\s*[-–]\s*r([0-9]{1,9})c([0-9]{1,9})")


class IllegalMove(ValueError):
    """The message says why."""


class Connection(StrEnum):
    """How two numbers connect; for a pair connected in two ways, the easier to see."""

    ADJACENT = "adjacent"
    GAP = "gap"
    DIAGONAL = "diagonal"
    WRAP = "wrap"


class Pair(NamedTuple):
    first: Square
    second: Square
    connection: Connection

    def __str__(self) -> str:
        return move_text(self.first, self.second)


def square_name(square: Square) -> str:
    return f"r{square[0]}c{square[1]}"


def move_text(first: Square, second: Square) -> str:
    return f"r{first[0]}c{first[1]}-r{second[0]}c{second[1]}"


@lru_cache(maxsize=COMMON_MOVES)
def squares_of(move: str) -> tuple[Square, ...]:
    """A move's two squares, earlier first; none for an add."""
    text = move.strip().lower()
    if text == ADD:
        return ()
    if not (match := _PAIR.fullmatch(text)):
        raise IllegalMove("a move is 'add', or two squares such as 'r1c9-r2c1'")
    row, column, other_row, other_column = map(int, match.groups())
    return tuple(sorted([(row, column), (other_row, other_column)]))
