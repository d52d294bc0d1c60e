"""Boards and deals as clean records."""

from collections.abc import Sequence
from functools import partial

from msgspec import UNSET, UnsetType
from msgspec.json import encode
from msgspec.structs import replace

from tatami_logic import Board, Entry
from tatami_logic.model.terms import Mark

from ..reading.model import Record
from ..text import plain
from .keys import OwnKeys, keyed
from .results import RecordResult, stated_columns
from .rows import Row

_IN_A_HEADING = ("id", "level", "clock", "columns", "adds_left", "hints_left", "moves")


class CleanBoard(RecordResult, frozen=True):
    mats: Sequence[str]
    givens: Sequence[str]
    solution: Sequence[str] | UnsetType
    entries: Sequence[str] | UnsetType
    entries_in_order: Sequence[Mark | dict[str, object]] | UnsetType
    clock: float | UnsetType
    own: OwnKeys


class CleanDeal(RecordResult, frozen=True):
    rows: Sequence[str]
    adds_left: int | UnsetType
    hints_left: int | UnsetType
    moves: Sequence[str] | UnsetType
    columns: int | UnsetType
    own: OwnKeys


def _listed(entry: Entry) -> Mark | dict[str, object]:
    if entry.rule is None and not entry.remove:
        return entry.mark
    return {key: value for key, value in entry._asdict().items() if value}


def clean_board(record: Record) -> CleanBoard:
    board = record.board
    entries = Board(board.room).with_numbers(record.entries).givens if record.entries else UNSET
    return CleanBoard(
        record.id,
        record.level,
        board.mats,
        board.givens,
        record.solution or UNSET,
        entries,
        UNSET if record.solve is None else list(map(_listed, record.solve)),
        record.clock or UNSET,
        record.own or UNSET,
    )


def clean_record(record: Record) -> CleanBoard | CleanDeal:
    if isinstance(record.puzzle, Board):
        return clean_board(record)
    deal, moves = record.position, record.moves or UNSET
    return CleanDeal(
        record.id,
        record.level,
        deal.rows,
        deal.adds_left if record.states_adds else UNSET,
        deal.hints_left if record.states_hints else UNSET,
        moves,
        stated_columns(deal),
        record.own or UNSET,
    )


def drawn_record(record: Record, note: str | None = None) -> str:
    """In a form that reads back as the same record."""
    keys = keyed(clean_record(replace(record, own=None)))
    lines = [
        plain(f"{key}: {' '.join(keys[key]) if key == 'moves' else keys[key]}")
        for key in _IN_A_HEADING
        if keys.get(key) is not None
    ]
    grids = {key: "/".join(keys[key]) for key in ("solution", "entries") if key in keys}
    if "entries_in_order" in keys:
        grids["entries"] = encode(keys["entries_in_order"]).decode()
    lines += [plain(f"{key}: {text}") for key, text in grids.items()]
    notes = [
        f"{key}: {value if isinstance(value, str) else encode(value).decode()}"
        for key, value in (record.own or {}).items()
    ]
    lines += [plain(f"# {line}") for line in (*notes, note) if line]
    return "\n".join([*lines, str(record.puzzle)])


def record_row(record: Record) -> Row:
    return Row(clean_record(record), detail=partial(drawn_record, record))
