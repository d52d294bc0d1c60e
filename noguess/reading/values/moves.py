"""A Pairs record's moves, as text or as pairs of indexes."""

import re
from typing import Any

from pairs_logic import Game, Position
from pairs_logic.game.moves import IllegalMove, move_text, squares_of

from .cells import decoded, shown

_MOST_INDEX = 10**9


def read_moves(value: Any, position: Position) -> tuple[str, ...]:
    """Read moves. Indexes count from 0, unless more moves are legal when they count from 1."""
    if isinstance(value, str) and isinstance(value := decoded(value), str):
        value = re.findall(r"[^\s,;/]+", value)
    if not isinstance(value, list):
        raise _refusal(value)
    from_0 = tuple(_text(move, position.rules.columns, 0) for move in value)
    if all(isinstance(move, str) for move in value):
        return from_0
    from_1 = tuple(_text(move, position.rules.columns, 1) for move in value)
    return from_1 if _legal_moves(position, from_1) > _legal_moves(position, from_0) else from_0


def _text(move: Any, columns: int, first: int) -> str:
    if isinstance(move, str):
        try:
            squares_of(move)
        except IllegalMove:
            raise _refusal(move) from None
        return move
    is_pair = isinstance(move, list) and len(move) == 2
    if not (is_pair and all(type(index) is int and 0 <= index < _MOST_INDEX for index in move)):
        raise _refusal(move)
    places = [divmod(index - first, columns) for index in sorted(move)]
    return move_text(*((row + 1, column + 1) for row, column in places))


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
