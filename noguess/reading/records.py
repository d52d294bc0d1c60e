"""From a record's fields to a validated board, position or saved proof."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from tatami_logic import Board

from .. import limits
from .cells import shown, whole_number
from .model import GameName, RawRecord, Reading, Record
from .pairs_fields import read_moves, read_position
from .tatami_fields import read_board, read_entries, read_grid

KEYS = (
    "id",
    "level",
    "mats",
    "givens",
    "solution",
    "entries",
    "rows",
    "adds_left",
    "hints_left",
    "moves",
)
_SHAPE_KEYS = ("size", "width", "height", "columns", "cols", "problem")
_OUR_OTHER_KEYS = (
    "solutions",
    "removed",
    "added",
    "moved",
    "needs",
    "rounds",
    "hints_used",
    "adds_used",
)
_PLAIN = ("id", "level", "mats", "givens")
_PLAIN_SET, _PAIRS = frozenset(_PLAIN), GameName.PAIRS
_EXPECTED = frozenset(KEYS + _SHAPE_KEYS + _OUR_OTHER_KEYS)


def squeezed(key: str) -> str:
    """A key or header without its case, spaces and underscores."""
    return re.sub(r"[\W_]", "", key.lower())


_BY_SQUEEZED = {squeezed(key): key for key in KEYS + _SHAPE_KEYS}


def to_record(
    found: RawRecord, source: str, name: str, reading: Reading, proofs: bool = False
) -> Record:
    """`name` stands in for a missing id. A fault makes a record with a problem, never an error."""
    fields = found.fields
    if not (proofs or found.problem or reading.game is _PAIRS) and (
        plain := _plain_board(fields, name)
    ):
        return plain
    record = Record(name, None)
    try:
        if not (proofs or _EXPECTED.issuperset(fields)):
            fields = _respelt(fields, source, found.line, reading)
        record.id = _id(fields.get("id"), name)
        record.level = _level(fields.get("level"))
        if found.problem:
            raise ValueError(found.problem)
        if proofs:
            record.proof, record.place = fields, f"{source}:{found.line}"
        elif _game(fields, reading.game) is GameName.TATAMI:
            _read_tatami(record, fields, reading)
        else:
            record.puzzle = read_position(fields, f"{source}:{found.line}", reading)
            record.moves = () if fields.get("moves") is None else read_moves(fields["moves"])
    except ValueError as error:
        place = f"{source}:{found.line}" if found.line else source
        return Record(record.id, record.level, problem=f"{place}: {error}", game=_seems(fields))
    return record


def _plain_board(fields: dict[str, Any], name: str) -> Record | None:
    """A short cut for the record that large exports are made of; None for any other."""
    own_id, level, mats, givens = map(fields.get, _PLAIN)
    if (
        type(mats) is type(givens) is list
        and _PLAIN_SET.issuperset(fields)
        and (level is None or (type(level) is int and 0 <= level <= limits.LEVEL))
    ):
        try:
            if type(mats[0]) is str:
                return Record(_id(own_id, name), level, Board(mats, givens))
        except (ValueError, IndexError):
            pass
    return None


def _seems(fields: dict[str, Any]) -> GameName | None:
    if "mats" in fields or "givens" in fields or "problem" in fields:
        return GameName.TATAMI
    return GameName.PAIRS if "rows" in fields else None


def _game(fields: dict[str, Any], wanted: GameName | None) -> GameName:
    seems = _seems(fields)
    if seems and (wanted is None or wanted is seems):
        return seems
    if seems is GameName.TATAMI:
        raise ValueError("this is a Tatami board, not a Pairs deal")
    if seems is GameName.PAIRS:
        raise ValueError("this is a Pairs deal, not a Tatami board")
    needs = {
        GameName.TATAMI: "mats and givens",
        GameName.PAIRS: "rows",
        None: "mats and givens, or rows",
    }
    raise ValueError(f"the record needs {needs[wanted]}; its keys are {shown(list(fields))}")


def _read_tatami(record: Record, fields: dict[str, Any], reading: Reading) -> None:
    if "problem" in fields and "mats" not in fields:
        from .text_files import from_problem

        fields = fields | from_problem(fields["problem"], fields.get("solution"))
    board = record.puzzle = read_board(fields, reading)
    if fields.get("solution") not in (None, "", []):
        record.solution = read_grid(fields["solution"], board.room, "solution")
    if fields.get("entries") not in (None, ""):
        record.entries = read_entries(fields["entries"], board.room)


def _id(value: Any, name: str) -> str | int:
    if type(value) is str and len(value) > limits.ID_LENGTH:
        raise ValueError(f"id: over {limits.ID_LENGTH:,} characters, which is the limit")
    if type(value) is str or value is None:
        return value or name
    if type(value) is int and abs(value) < 1 << 63:
        return value
    if isinstance(value, bool | list | dict):
        raise ValueError(f"id: expected a text or a number, not {shown(value)}")
    return _id(str(value), name)


def _level(value: Any) -> int | None:
    level = whole_number(value, "level")
    if level is not None and not 0 <= level <= limits.LEVEL:
        raise ValueError(f"level: expected 0 to {limits.LEVEL:,}, not {shown(level)}")
    return level


def _respelt(fields: dict[str, Any], source: str, line: int, reading: Reading) -> dict[str, Any]:
    """Take `Mats` and `addsLeft` for what they mean, and point out near misses."""
    for key in [key for key in fields if key not in _EXPECTED]:
        meant, exact = meaning(key)
        if meant and meant not in fields:
            what = f"is read as {meant}" if exact else f"is ignored; did you mean {meant}?"
            reading.warn_once(("key", key), f"{source}:{line}: the key {key!r} {what}")
            if exact:
                fields = fields | {meant: fields[key]}
    return fields


@lru_cache(maxsize=1024)
def meaning(key: str) -> tuple[str | None, bool]:
    """The known key that this one is or looks like, and whether it is just another spelling."""
    if len(key) > 20 or key in _OUR_OTHER_KEYS:
        return None, False
    if meant := _BY_SQUEEZED.get(squeezed(key)):
        return meant, True
    close = get_close_matches(key.lower(), KEYS, 1, 0.75) or [
        known for known in KEYS if known == f"{key.lower()}_left"
    ]
    return (close[0] if close else None), False
