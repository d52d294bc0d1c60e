"""From a record's members to a validated board, position or saved proof."""

import re
from collections.abc import Callable
from typing import Any

from .. import limits
from .fields.cells import shown, whole_number
from .fields.durations import read_clock
from .fields.entries import read_entries
from .fields.leftovers import is_grid
from .fields.names import Rank, key_of, members_found, short_deal_in, sorted_out, squeezed, stated
from .fields.own_keys import id_holds_board, own_keys
from .fields.pairs_fields import read_position
from .fields.pairs_moves import read_moves
from .fields.tatami_fields import check_board_size, read_board, read_grid
from .model import Fields, GameName, RawRecord, Reading, Record

Warn = Callable[[str], None]

_OF_THE_OTHER_GAME = {
    GameName.TATAMI: ("rows", "adds_left", "hints_left", "moves"),
    GameName.PAIRS: ("solution", "entries", "entries_in_order", "mat_length", "clock"),
}
_OF_A_PLAYED_GAME = ("score", "finalscore", "points", "addsused", "hintsused", "dealid", "minadds")
_WANTED = {
    GameName.TATAMI: ("mats and givens", "mats=KEY,givens=KEY"),
    GameName.PAIRS: ("rows", "rows=KEY"),
    None: ("mats and givens, or rows", "mats=KEY,givens=KEY or rows=KEY"),
}


def to_record(raw: RawRecord, place: str, reading: Reading, warn: Warn, note: Warn) -> Record:
    """A fault makes a record with a problem, never an error. With no id of its own, it has ""."""
    record, fields = Record("", None, place=place), raw.members
    try:
        if not reading.proofs:
            fields, user_keys, replaced = sorted_out(
                raw.members, reading.mapping, raw.in_table, raw.around.mapped
            )
        fields = raw.around.fields | stated(fields) if raw.around.fields else fields
        record.id = _id(fields.get("id"))
        record.level = _level(fields.get("level"))
        if raw.problem:
            raise ValueError(raw.problem)
        if reading.proofs:
            record.proof = fields
            return record
        if not reading.needs_givens and fields.get("mats") is not None:
            fields = {"givens": []} | stated(fields)
        if (
            reading.game is GameName.PAIRS
            and not _seems(fields)
            and (key := short_deal_in(user_keys))
        ):
            fields["rows"] = user_keys.pop(key)
        game = _game(fields, raw.members, reading.game)
        if game is GameName.TATAMI:
            _fill_board(record, fields, reading, warn, note)
            try:
                record.clock = read_clock(fields.get("clock"))
            except ValueError as error:
                record.clock_fault, user_keys["clock"] = str(error), fields["clock"]
        else:
            _fill_deal(record, fields, reading, warn)
        user_keys |= {
            key: fields[key] for key in _OF_THE_OTHER_GAME[game] if fields.get(key) is not None
        }
        record.own = own_keys(user_keys, fields, replaced, warn) if user_keys else None
    except ValueError as error:
        problem, seems = f"{place}: {error}", _seems(fields)
        return Record(record.id, record.level, place=place, problem=problem, game=seems)
    if game is GameName.PAIRS:
        unused = raw.around.unused | (record.own or {})
        logged = [key for key in unused if record.moves and squeezed(key) in _OF_A_PLAYED_GAME]
        _note_unused(
            {key: unused[key] for key in unused if key not in logged}, fields, reading, note
        )
    record.place = ""
    return record


def _fill_board(record: Record, fields: Fields, reading: Reading, warn: Warn, note: Warn) -> None:
    if fields.get("mats") is None:  # one text holds both grids
        from .typed.text import from_problem

        fields = fields | from_problem(fields["givens"], fields.get("solution"))
    board = record.puzzle = read_board(fields, reading, warn)
    check_board_size(fields, board.room)
    if id_holds_board(record.id, board):
        raise ValueError("the id could hold another board; make that a record of its own")
    if fields.get("solution") not in (None, "", []):
        record.solution = read_grid(fields["solution"], board.room, "solution", reading)
    if "entries" in fields or "entries_in_order" in fields:
        record.entries, record.solve = read_entries(fields, board.room, reading, note)


def _fill_deal(record: Record, fields: Fields, reading: Reading, warn: Warn) -> None:
    level_adds = reading.adds_by_level.get(record.level or 0)
    position = record.puzzle = read_position(fields, reading, level_adds, warn)
    record.states_adds = whole_number(fields.get("adds_left"), "adds_left") is not None
    record.states_hints = whole_number(fields.get("hints_left"), "hints_left") is not None
    if fields.get("moves") is not None:
        record.moves = read_moves(fields["moves"], position, warn)


def _note_unused(user_keys: Fields, fields: Fields, reading: Reading, note: Warn) -> None:
    """A deal may state its width or its adds under a name that we don't know."""
    rules, taken = reading.rules, {}
    if fields.get("width") is None and not reading.width_is_set:
        taken["width=KEY"] = f"its width of {rules.columns}"
    if fields.get("adds_left") is None and not rules.unlimited_adds:
        taken["adds_left=KEY"] = f"its {rules.adds} adds"
    if taken and (
        keys := [key[:60] for key in user_keys if re.search("[0-9]", str(user_keys[key]))][:12]
    ):
        note(
            f"the deal takes {' and '.join(taken.values())} from the rules, and doesn't use "
            f"{', '.join(keys)}; --columns {','.join(taken)} names a key that should count"
        )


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
