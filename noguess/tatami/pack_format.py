"""Gated boards, as a game ships them."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

from msgspec import UNSET, UnsetType
from msgspec.json import encode

import tatami_logic as tatami
from tatami_logic.model.terms import Square

from ..errors import UserError
from ..output.keys import Result
from .pack_hints import PackedHint, hint_fields, pattern_of

FORMAT_VERSION = 1
ALPHABET = f"{ascii_uppercase}{ascii_lowercase}{digits}-_"
_SIDE_BITS, _MAT_BITS, _DIFFICULTY_BITS, _CHARACTER_BITS = 5, 4, 23, 6

Patterns = Mapping[tuple[str, str], int]
"""The place of each among a module's sentences."""


class PackedBoard(Result, frozen=True):
    id: str | int
    level: int | None
    mats: Sequence[str]
    givens: Sequence[str]
    solution: Sequence[str]
    clock: float | None
    difficulty: int
    hint_order: Sequence[Square]
    beyond: tatami.Beyond | UnsetType = UNSET
    """What a stuck board needs."""
    hints: Sequence[PackedHint] = ()


def code_of(board: PackedBoard, patterns: Patterns) -> str:
    """A board as the module's `decode` reads it: a stream of bits, six to a character."""
    bits = "".join(f"{value:0{width}b}" for value, width in _fields(board, patterns))
    starts = range(0, len(bits), _CHARACTER_BITS)
    sixes = (bits[start : start + _CHARACTER_BITS].ljust(_CHARACTER_BITS, "0") for start in starts)
    return "".join(ALPHABET[int(six, 2)] for six in sixes)


def _fields(board: PackedBoard, patterns: Patterns) -> Iterator[tuple[int, int]]:
    """Each value, and its bits."""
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


def module_text(boards: Sequence[PackedBoard]) -> str:
    explained = (pattern_of(hint) for board in boards for hint in board.hints if hint.sentence)
    patterns = {pattern: index for index, pattern in enumerate(dict.fromkeys(explained))}
    by_level: dict[int | None, tuple[float | None, list[str]]] = {}
    for board in sorted(boards, key=lambda result: (result.level is None, result.level)):
        by_level.setdefault(board.level, (board.clock, []))[1].append(code_of(board, patterns))
    levels = "".join(f"  {encode(level).decode()},\n" for level in by_level.items())
    sentences = "".join(f"\n  {encode(pattern).decode()}," for pattern in patterns)
    module = _file("pack.mjs").replace("/* patterns */", sentences)
    return module.replace("/* boards */", f"[\n{levels}]")


def declarations_text() -> str:
    return _file("pack.d.mts")


def json_text(boards: Sequence[PackedBoard]) -> str:
    lines = ",\n".join(encode(board).decode() for board in boards)
    return f'{{"format_version":{FORMAT_VERSION},"boards":[\n{lines}\n]}}\n'


def _file(name: str) -> str:
    return (Path(__file__).parent / "pack_files" / name).read_text("utf-8")
