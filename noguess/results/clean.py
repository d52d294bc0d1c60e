"""Boards and deals as clean records."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType

from tatami_logic import Board

from ..output.keys import keyed
from ..output.terminal import plain
from ..reading.model import Record
from .base import RecordResult

CSV_FIRST = "id level mats givens solution entries rows adds_left hints_left moves verdict reason"
"""For a file that may hold both games."""
_IN_A_HEADING = ("id", "level", "adds_left", "hints_left", "moves")


class CleanBoard(RecordResult, frozen=True):
    CSV_FIRST = "id level mats givens verdict reason"
    NOT_IN_CSV = "solution entries"

    mats: Sequence[str]
    givens: Sequence[str]
    solution: Sequence[str] | UnsetType
    entries: Sequence[str] | UnsetType


class CleanDeal(RecordResult, frozen=True):
    CSV_FIRST = "id level rows adds_left hints_left verdict reason"
    NOT_IN_CSV = "moves"

    rows: Sequence[str]
    adds_left: int
    hints_left: int
    moves: Sequence[str] | UnsetType


def clean_board(record: Record) -> CleanBoard:
    board = record.board
    entries = Board(board.room).with_numbers(record.entries).givens if record.entries else UNSET
    return CleanBoard(
        record.id, record.level, board.mats, board.givens, record.solution or UNSET, entries
    )


def clean_record(record: Record) -> CleanBoard | CleanDeal:
    if isinstance(record.puzzle, Board):
        return clean_board(record)
    deal, moves = record.position, record.moves or UNSET
    return CleanDeal(record.id, record.level, deal.rows, deal.adds_left, deal.hints_left, moves)


def drawn_record(record: Record, note: str | None = None) -> str:
    """In a form that reads back as the same record."""
    keys = keyed(clean_record(record))
    lines = [
        plain(f"{key}: {' '.join(keys[key]) if key == 'moves' else keys[key]}")
        for key in _IN_A_HEADING
        if keys.get(key) is not None
    ]
    lines += [f"{key}: {'/'.join(keys[key])}" for key in ("solution", "entries") if key in keys]
    return "\n".join([*lines, *([f"# {note}"] if note else []), str(record.puzzle)])
