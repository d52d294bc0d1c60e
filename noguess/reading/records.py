"""From records' members to validated boards, positions or saved proofs.

A run of records is read a field at a time, and a lone record is a run of one.
"""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from types import NoneType
from typing import Any

from tatami_logic import Board

from .. import limits
from .cells import shown, whole_number
from .columns import Columns, Run
from .leftovers import is_grid
from .model import Fields, GameName, RawRecord, Reading, Record
from .names import SIZE_KEYS, Rank, key_of, members_found, plainly_ours, sorted_out
from .own_keys import own_keys, refuse_boards_as_ids
from .pairs_fields import read_position
from .pairs_moves import read_moves
from .tatami_fields import boards_like_first, check_board_size, read_board, read_entries, read_grid

Warn = Callable[[str], None]

_CLEAN_BOARD = frozenset(("id", "level", "mats", "givens", "solution", "entries"))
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


def to_record(raw: RawRecord, place: str, reading: Reading, warn: Warn) -> Record:
    """A fault makes a record with a problem, never an error. With no id of its own, it has ""."""
    reader = _Reader(raw, Columns.of([raw.members]), reading, warn)
    try:
        (record,) = reader.read()
    except ValueError as error:
        seems = _seems(reader.fields.first)
        return Record(reader.ids[0], reader.levels[0], problem=f"{place}: {error}", game=seems)
    record.place = place if reading.proofs else ""
    return record


def to_records(run: Run, reading: Reading) -> list[Record] | None:
    """As `to_record` for each; or None if any has to be told of with its place."""
    if reading.proofs:
        return None
    warnings: list[str] = []
    try:
        parts = [_Reader(run.first, own, reading, warnings.append).read() for _, own in run.parts]
    except (ValueError, RecursionError):
        return None
    if warnings:
        return None
    if len(parts) == 1:
        return parts[0]
    places = chain.from_iterable(some for some, _ in run.parts)
    return [record for _, record in sorted(zip(places, chain(*parts), strict=True))]


class _Reader:
    """What it has read before a fault stays in it."""

    def __init__(self, first: RawRecord, members: Columns, reading: Reading, warn: Warn) -> None:
        self._first, self._members, self._reading, self._warn = first, members, reading, warn
        self.fields = members
        self.ids: Sequence[str | int] = [""]
        self.levels: Sequence[int | None] = [None]

    def read(self) -> list[Record]:
        own = None if self._reading.proofs else self._sort_out()
        if around := self._first.around:
            self.fields = Columns.of([around | _stated(each) for each in self.fields.rows])
        fields = self.fields
        self.ids = _ids(fields["id"])
        self.levels = _levels(fields["level"])
        if self._first.problem:
            raise ValueError(self._first.problem)
        if self._reading.proofs:
            return [Record(self.ids[0], self.levels[0], proof=fields.first)]
        boards = boards_like_first(fields["mats"], fields["givens"]) if fields.size > 1 else None
        game = self._game(are_alike=bool(boards) and "rows" not in fields.by_key)
        records = self._boards(boards) if game is GameName.TATAMI else self._deals()
        if own is not None:
            others = fields.only(key for key in _OF_THE_OTHER_GAME[game] if key in fields.by_key)
            for record, kept, other in zip(records, own, others.rows, strict=True):
                kept |= _stated(other) if other else other
                record.own = own_keys(kept, fields.by_key, self._warn) if kept else None
        return records

    def _sort_out(self) -> Sequence[Fields] | None:
        """Leave the fields under our keys. Returns the user's own, unless the records are clean."""
        members, mapping, keys = self._members, self._reading.mapping, self._members.by_key.keys()
        if not mapping and (keys <= _CLEAN_BOARD or keys <= _CLEAN_DEAL):
            return None
        if not mapping and (ours := plainly_ours(keys)):
            self.fields = members.only(ours)
            return members.only(key for key in keys if key not in ours).rows
        parts = [sorted_out(each, mapping, self._first.in_table) for each in members.rows]
        self.fields = Columns.of([fields for fields, _ in parts])
        return [own for _, own in parts]

    def _game(self, are_alike: bool) -> GameName:
        wanted = self._reading.game
        if are_alike:
            return _game(self.fields.first, self._members.first, wanted)
        game, *others = set(map(_game, self.fields.rows, self._members.rows, repeat(wanted)))
        if others:
            raise ValueError("these records differ in their game")
        return game

    def _boards(self, boards: list[Board] | None) -> list[Record]:
        fields, reading = self.fields, self._reading
        if not boards:
            fields = Columns.of(list(map(_with_mats, fields.rows)))
            boards = [read_board(each, reading, self._warn) for each in fields.rows]
        if not fields.by_key.keys().isdisjoint(SIZE_KEYS):
            for each, board in zip(fields.rows, boards, strict=True):
                check_board_size(each, board.room)
        refuse_boards_as_ids(self.ids, boards)
        records = list(map(Record, self.ids, self.levels, boards))
        for at, solution in enumerate(fields.by_key.get("solution", ())):
            if solution not in (None, "", []):
                records[at].solution = read_grid(solution, boards[at].room, "solution", reading)
        for at, entries in enumerate(fields.by_key.get("entries", ())):
            if entries not in (None, ""):
                records[at].entries = read_entries(entries, boards[at].room, reading)
        return records

    def _deals(self) -> list[Record]:
        records = list(map(Record, self.ids, self.levels))
        for record, each in zip(records, self.fields.rows, strict=True):
            position = record.puzzle = read_position(each, self._reading, self._warn)
            if each.get("moves") is not None:
                record.moves = read_moves(each["moves"], position, self._warn)
        return records


def _stated(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value is not None}


def _with_mats(fields: Fields) -> Fields:
    """One text may hold both grids."""
    if fields.get("mats") is not None:
        return fields
    from .layouts.text import from_problem

    return fields | from_problem(fields["givens"], fields.get("solution"))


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


def _ids(values: Sequence[Any]) -> Sequence[str | int]:
    are_texts = set(map(type, values)) == {str} and max(map(len, values)) <= limits.ID_LENGTH
    return values if are_texts else list(map(_id, values))


def _levels(values: Sequence[Any]) -> Sequence[int | None]:
    if not set(map(type, values)) <= {int, NoneType}:
        return list(map(_level, values))
    for each in set(values):
        _level(each)
    return values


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
