"""Gated boards, as a game ships them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import UNSET, UnsetType
from msgspec.json import encode

import tatami_logic as tatami
from tatami_logic.model.terms import Square

from ..errors import UserError
from ..writing.packs import code_of, filled_module
from ..writing.results import RecordResult
from .pack_hints import PackedHint, hint_fields, pattern_of

FILES = Path(__file__).parent / "pack_files"
_SIDE_BITS, _MAT_BITS, _DIFFICULTY_BITS = 5, 4, 23

Patterns = Mapping[tuple[str, str], int]
"""The place of each among a module's sentences."""


class PackedBoard(RecordResult, frozen=True):
    mats: Sequence[str]
    givens: Sequence[str]
    solution: Sequence[str]
    clock: float | None
    difficulty: int
    hint_order: Sequence[Square]
    beyond: tatami.Beyond | UnsetType = UNSET
    """What a stuck board needs."""
    hints: Sequence[PackedHint] = ()


def _fields(board: PackedBoard, patterns: Patterns) -> Iterator[tuple[int, int]]:
    """Each value that the module's `decode` reads, and its bits."""
    room = tatami.Room.of(board.mats)
    squares = len(room.squares)
    yield from ((room.height, _SIDE_BITS), (room.width, _SIDE_BITS), (room.mat_length, _MAT_BITS))
    if board.difficulty >> _DIFFICULTY_BITS:
        raise UserError(f"{board.id}: its difficulty is too large for a module; use --format json")
    yield board.difficulty, _DIFFICULTY_BITS
    yield from ((int(mat[0][1] == mat[1][1]), 1) for mat in room.mats)
    yield from ((int(n) - 1, (room.mat_length - 1).bit_length()) for n in "".join(board.solution))
    yield len(board.hint_order), squares.bit_length()
    for row, column in board.hint_order:
        yield (row - 1) * room.width + column - 1, (squares - 1).bit_length()
    for hint in board.hints if patterns else ():
        yield patterns[pattern_of(hint)], len(patterns).bit_length()
        yield from ((value, most.bit_length()) for value, most in hint_fields(hint, room))


def _clocks(boards: Sequence[PackedBoard]) -> list[float | None]:
    """Return one clock for all of a level's boards, or else one for each."""
    clocks = [board.clock for board in boards]
    return clocks[:1] if len(set(clocks)) == 1 else clocks


def module_text(boards: Sequence[PackedBoard]) -> str:
    explained = (pattern_of(hint) for board in boards for hint in board.hints if hint.sentence)
    patterns = {pattern: index for index, pattern in enumerate(dict.fromkeys(explained))}
    boards_at = defaultdict(list)
    for board in boards:
        boards_at[board.level].append(board)
    by_level = {
        level: (_clocks(alike), [code_of(_fields(board, patterns)) for board in alike])
        for level, alike in boards_at.items()
    }
    sentences = "".join(f"\n  {encode(pattern).decode()}," for pattern in patterns)
    return filled_module(FILES / "pack.mjs", by_level).replace("/* patterns */", sentences)
