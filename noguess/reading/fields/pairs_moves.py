"""A Pairs record's moves, as text or as pairs of indexes."""

import re
from collections.abc import Callable
from typing import Any

from pairs_logic import Game, Position
from pairs_logic.game.moves import ADD, IllegalMove, move_text, squares_of

from .cells import shown, unpacked

_ENDS = (("from", "to"), ("a", "b"), ("first", "second"), ("i", "j"))

End = int | tuple[int, int]
"""An index in reading order, or a row and a column."""


def read_moves(value: Any, position: Position, warn: Callable[[str], None]) -> tuple[str, ...]:
    if isinstance(value, str):
        is_json = value.lstrip().startswith("[")
        value = unpacked(value) if is_json else re.findall(r"[^\s,;/|]+", value)
    if not isinstance(value, list):
        raise _refusal(value)
    for move in value:
        try:
            squares_of(move if isinstance(move, str) else ADD)
        except IllegalMove:
            raise _refusal(move) from None
    if all(isinstance(move, str) for move in value):
        return tuple(value)
    moves = [move if isinstance(move, str) else _ends(move) for move in value]
    from_0, from_1 = (_texts(moves, position.rules.columns, base) for base in (0, 1))
    legal_from_0, legal_from_1 = (_legal_moves(position, texts) for texts in (from_0, from_1))
    if legal_from_1 > legal_from_0:  # under other rules than the game's, neither may get to the end
        return from_1
    if legal_from_1 < len(moves):
        return from_0
    warn("the moves are legal whether their squares count from 0 or from 1; they are read from 0")
    return from_0


def _legal_moves(position: Position, moves: tuple[str, ...]) -> int:
    game = Game(position)
    for made, move in enumerate(moves):
        try:
            game.play(move)
        except IllegalMove:
            return made
    return len(moves)


def _refusal(value: Any) -> ValueError:
    return ValueError(
        f'moves: expected such as ["r1c9-r2c1", "add"] or [[8, 9], "add"], not {shown(value)}'
    )


def _ends(move: Any) -> list[End]:
    ends = move
    if isinstance(move, dict):
        ends = next(([move[a], move[b]] for a, b in _ENDS if a in move and b in move), None)
    if not isinstance(ends, list) or len(ends) != 2:
        raise _refusal(move)
    found: list[End] = []
    for end in ends:
        match end:
            case int(index) if not isinstance(index, bool) and 0 <= index < 10**9:
                found.append(index)
            case [int(row), int(column)] if 0 <= row < 10**6 and 0 <= column < 10**6:
                found.append((row, column))
            case _:
                raise _refusal(move)
    return found


def _texts(moves: list[str | list[End]], columns: int, base: int) -> tuple[str, ...]:
    def square(end: End) -> tuple[int, int]:
        if isinstance(end, tuple):
            return end[0] + 1 - base, end[1] + 1 - base
        row, column = divmod(end - base, columns)
        return row + 1, column + 1

    return tuple(
        move if isinstance(move, str) else move_text(*sorted(map(square, move))) for move in moves
    )
