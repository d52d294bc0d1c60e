"""From a record's members to a validated board, position or saved proof."""

from collections.abc import Callable
from typing import Any

from tatami_logic import Board

from .. import limits
from .cells import shown, whole_number
from .leftovers import is_grid
from .model import Fields, GameName, RawRecord, Reading, Record
from .names import Rank, key_of, members_found, sorted_out
from .own_keys import are_plainly_own, could_name_a_board, own_keys, refuse_board_as_id
from .pairs_fields import read_position
from .pairs_moves import read_moves
from .tatami_fields import read_board, read_entries, read_grid

_PLAIN = frozenset(("id", "level", "mats", "givens"))
_CLEAN_BOARD = _PLAIN | {"solution", "entries"}
_CLEAN_DEAL = frozenset(("id", "level", "rows", "adds_left", "hints_left", "moves"))
_OF_THE_OTHER_GAME = {
    GameName.TATAMI: ("rows", "adds_left", "hints_left", "moves"),
    GameName.PAIRS: ("solution", "entries", "mat_length"),
}
_WANTED = {
    GameName.TATAMI: ("mats and givens", "mats=KEY,givens=KEY"),
    GameName.PAIRS: ("rows", "rows=KEY"),
    None: ("mats and givens, or rows", "mats=KEY,givens=KEY or rows=KEY"),
}


def plain_board(raw: RawRecord) -> Record | None:
    """A short cut for the record that large exports are made of; None for any other."""
    if raw.problem or raw.around:
        return None
    members = raw.members
    mats, givens, level = members.get("mats"), members.get("givens"), members.get("level")
    if not (
        type(mats) is type(givens) is list
        and (level is None or (type(level) is int and 0 <= level <= limits.LEVEL))
    ):
        return None
    own = None
    if not _PLAIN.issuperset(members):
        own = {key: value for key, value in members.items() if key not in _PLAIN}
        if not are_plainly_own(own):
            return None
    try:
        name = _id(members.get("id"))
        if type(mats[0]) is str and not could_name_a_board(name):
            return Record(name, level, Board(mats, givens), own=own)
    except (ValueError, IndexError):
        pass
    return None


def to_record(raw: RawRecord, place: str, reading: Reading, warn: Callable[[str], None]) -> Record:
    """A fault makes a record with a problem, never an error. With no id of its own, it has ""."""
    record, fields = Record("", None), raw.members
    try:
        own: Fields = {}
        is_clean = _CLEAN_BOARD.issuperset(fields) or _CLEAN_DEAL.issuperset(fields)
        if not reading.proofs and (reading.mapping or not is_clean):
            fields, own = sorted_out(fields, reading.mapping, raw.in_table)
        if raw.around:
            fields = raw.around | {key: value for key, value in fields.items() if value is not None}
        record.id = _id(fields.get("id"))
        record.level = _level(fields.get("level"))
        if raw.problem:
            raise ValueError(raw.problem)
        if reading.proofs:
            record.proof, record.place = fields, place
            return record
        game = _game(fields, raw.members, reading.game)
        (_read_tatami if game is GameName.TATAMI else _read_pairs)(record, fields, reading, warn)
        if not is_clean:
            own |= {
                key: fields[key] for key in _OF_THE_OTHER_GAME[game] if fields.get(key) is not None
            }
            record.own = own_keys(own, fields, warn) if own else None
    except ValueError as error:
        return Record(record.id, record.level, problem=f"{place}: {error}", game=_seems(fields))
    return record


def _seems(fields: Fields) -> GameName | None:
    if "mats" in fields or "givens" in fields:
        return GameName.TATAMI
    return GameName.PAIRS if "rows" in fields else None


def _game(fields: Fields, members: Fields, wanted: GameName | None) -> GameName:
    seems = _seems(fields)
    if seems is GameName.PAIRS:
        if wanted is not GameName.TATAMI:
            return seems
        if any(key_of(key, Rank.SYNONYM) == "rows" for key in members):
            raise ValueError("this is a Pairs deal, not a Tatami board")
    elif seems and wanted is GameName.PAIRS:
        if "mats" in fields:
            raise ValueError("this is a Tatami board, not a Pairs deal")
    elif "rows" in fields and is_grid(fields["rows"]):
        raise ValueError("the record has both a board and the rows of a deal")
    elif (givens := fields.get("givens")) is not None:
        has_both_grids = isinstance(givens, str) and "\n" in givens
        if has_both_grids or fields.get("mats") is not None:
            return GameName.TATAMI
    keys, flag = _WANTED[wanted or seems]
    found = ", ".join(members_found(members))
    if not found:
        raise ValueError(f"the record is empty; it needs {keys}")
    raise ValueError(f"the record needs {keys}; its keys are {found}. --columns {flag} names them")


def _read_tatami(
    record: Record, fields: Fields, reading: Reading, warn: Callable[[str], None]
) -> None:
    if fields.get("mats") is None:
        from .layouts.text import from_problem

        fields = fields | from_problem(fields["givens"], fields.get("solution"))
    board = record.puzzle = read_board(fields, reading, warn)
    refuse_board_as_id(record.id, board.givens)
    if fields.get("solution") not in (None, "", []):
        record.solution = read_grid(fields["solution"], board.room, "solution", reading)
    if fields.get("entries") not in (None, ""):
        record.entries = read_entries(fields["entries"], board.room, reading)


def _read_pairs(
    record: Record, fields: Fields, reading: Reading, warn: Callable[[str], None]
) -> None:
    position = record.puzzle = read_position(fields, reading, warn)
    if fields.get("moves") is not None:
        record.moves = read_moves(fields["moves"], position, warn)


def _id(value: Any) -> str | int:
    if type(value) is str and len(value) > limits.ID_LENGTH:
        raise ValueError(f"id: over {limits.ID_LENGTH:,} characters, which is the limit")
    if type(value) is str or value is None:
        return value or ""
    if type(value) is int and abs(value) < 1 << 63:
        return value
    if not isinstance(value, int | float) or isinstance(value, bool):
        raise ValueError(f"id: expected a text or a number, not {shown(value)}")
    return str(value)[: limits.ID_LENGTH]


def _level(value: Any) -> int | None:
    level = whole_number(value, "level")
    if level is not None and not 0 <= level <= limits.LEVEL:
        raise ValueError(f"level: expected 0 to {limits.LEVEL:,}, not {shown(level)}")
    return level
