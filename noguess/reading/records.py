"""The one way from a record's members to a board, a deal or a saved proof."""

from collections.abc import Callable, Iterator
from typing import Any

from .. import limits
from .model import Fields, GameName, Record
from .names import (
    MOST_KEYS_NAMED,
    OUTCOME_KEYS,
    PUZZLE_KEYS,
    SIZE_KEYS,
    Meaning,
    Names,
    RawRecord,
    squeezed,
)
from .slips import key_meant_by
from .values.boards import read_board, read_grid, split_problem
from .values.cells import as_count, is_words, shown, whole_number
from .values.deals import read_position
from .values.durations import read_clock
from .values.entries import read_entries
from .values.moves import read_moves
from .values.sizes import check_board_size

_COMMON_KEYS = frozenset(("id", "level", "mats", "givens"))
_WANTED = {
    GameName.TATAMI: ("mats and givens", "mats=KEY,givens=KEY"),
    GameName.PAIRS: ("rows", "rows=KEY"),
    None: ("mats and givens, or rows", "mats=KEY,givens=KEY or rows=KEY"),
}
_NOUNS = {GameName.TATAMI: "a Tatami board", GameName.PAIRS: "a Pairs deal"}


class RecordMaker:
    """Makes records. `warn` takes a raw record and what looks unintended in it."""

    def __init__(self, names: Names, warn: Callable[[RawRecord, str], None]) -> None:
        self.names, self._reading, self._warn = names, names.reading, warn
        self._outcome_names = {
            squeezed(self._reading.mapping.get(key, key)): key for key in OUTCOME_KEYS
        }

    def record(self, raw: RawRecord) -> Record:
        """Return the record, or one with its problem. If it states no id, its id is empty."""
        meaning, fields = raw.meaning, raw.members
        record = Record("", None)
        if meaning and not meaning.is_clean:
            fields = {key: fields[name] for key, name in meaning.names.items()}
        if raw.around:
            stated = {key: value for key, value in fields.items() if value is not None}
            fields = fields | raw.around.fields | stated
        try:
            record.id = _id(fields.get("id"))
            record.level = _level(fields.get("level"))
            if raw.problem or meaning is None or meaning.fault:
                raise ValueError(raw.problem or (meaning and meaning.fault))
            if self._reading.proofs:
                record.proof = raw.members
            elif not meaning.is_whole or self._reading.game not in (None, meaning.game):
                raise ValueError(self._what_it_lacks(raw.members, meaning))
            else:
                self._fill(record, raw, meaning, fields)
        except (ValueError, RecursionError) as error:
            game = meaning.game if meaning else None
            return Record(record.id, record.level, problem=str(error), game=game)
        return record

    def _fill(self, record: Record, raw: RawRecord, meaning: Meaning, fields: Fields) -> None:
        own = {}
        if meaning.own:
            own = {kept: raw.members[name] for name, kept in meaning.own.items()}
        has_more = not fields.keys() <= _COMMON_KEYS
        if has_more:
            fields = _without_words(fields, meaning, own)
        if meaning.game is GameName.PAIRS:
            self._fill_deal(record, raw, meaning, fields, own)
        else:
            if "mats" not in fields:
                fields, has_more = fields | split_problem(fields), True
            record.puzzle = read_board(fields, self._reading)
            if has_more:
                self._fill_board(record, fields, own)
        if own or raw.around:
            record.own = own or None
            self._look_at_own_keys(record, fields, (raw.around.own if raw.around else {}) | own)

    def _fill_board(self, record: Record, fields: Fields, own: Fields) -> None:
        room = record.board.room
        check_board_size(fields, room)
        if fields.get("solution") not in (None, "", []):
            record.solution = read_grid(fields["solution"], room, "solution", self._reading)
        record.entries, record.solve = read_entries(fields, room, self._reading)
        try:
            record.clock = read_clock(fields.get("clock"))
        except ValueError as error:
            record.clock_fault, own["clock"] = str(error), fields["clock"]

    def _fill_deal(
        self, record: Record, raw: RawRecord, meaning: Meaning, fields: Fields, own: Fields
    ) -> None:
        if fields.get("moves"):
            self._refuse_counts_in_doubt(meaning, fields)
        level_adds = self._reading.adds_by_level.get(record.level or 0)
        position = read_position(
            fields, own, self.names, level_adds, lambda text: self._warn(raw, text)
        )
        record.puzzle = position
        record.states_adds = whole_number(fields.get("adds_left"), "adds_left") is not None
        record.states_hints = whole_number(fields.get("hints_left"), "hints_left") is not None
        if fields.get("moves") is not None:
            record.moves, record.states_moves = read_moves(fields["moves"], position), True

    def _refuse_counts_in_doubt(self, meaning: Meaning, fields: Fields) -> None:
        for key, word in (("adds_left", "adds"), ("hints_left", "hints")):
            name = meaning.names.get(key, "")
            if (
                squeezed(name) == word
                and key not in self._reading.mapping
                and fields.get(key) is not None
            ):
                raise ValueError(
                    f"beside moves, {name!r} may be the {word} that were used or those that the "
                    f"deal starts with; give --columns {key}= if they were used, "
                    f"or else --columns {key}={name}"
                )

    def _look_at_own_keys(self, record: Record, fields: Fields, own: Fields) -> None:
        for name, value in own.items():
            key = key_meant_by(name)
            is_declared = key in self._reading.mapping or squeezed(name) in self._reading.own_names
            if key and key not in fields and not is_declared and self._fits(record, key, value):
                raise ValueError(
                    f"the key {name!r} may be a slip for {key}; spell it rightly, or give "
                    f"--columns {key}={name}. If it is your own, give --columns {key}="
                )
            if record.states_moves and squeezed(name) in self._outcome_names:
                self.names.met.add(self._outcome_names[squeezed(name)])
            else:
                self.names.note_own(name)

    def _fits(self, record: Record, key: str, value: Any) -> bool:
        is_board = record.game_of_puzzle is GameName.TATAMI
        if key != "solution":
            return as_count(value) is not None and (key == "level" or not is_board)
        try:
            return is_board and bool(
                value and read_grid(value, record.board.room, key, self._reading)
            )
        except ValueError:
            return False

    def _what_it_lacks(self, members: Fields, meaning: Meaning) -> str:
        wanted = self._reading.game
        if meaning.is_whole and meaning.game and wanted:
            return f"this is {_NOUNS[meaning.game]}, not {_NOUNS[wanted]}"
        for name, value in members.items():
            if self.names.key_of(name) not in PUZZLE_KEYS:
                continue
            if value is None:
                return f"{name}: it is empty"
            if type(value) is float:
                return f"{name}: a spreadsheet has rounded its digits to {value}; save them as text"
            if type(value) is int and not meaning.game:
                return f"{name}: expected a list or a text, not {shown(value)}; put it in quotes"
        keys, flag = _WANTED[wanted or meaning.game]
        found = ", ".join(list(dict.fromkeys(_paths_in(members)))[:MOST_KEYS_NAMED])
        if not found:
            return f"the record is empty; it needs {keys}"
        return f"the record needs {keys}; its keys are {found}. --columns {flag} names them"


def _without_words(fields: Fields, meaning: Meaning, own: Fields) -> Fields:
    """Move a size or a count that is words, such as `size: "large"`, among the user's own keys."""
    kept = dict(fields)
    for key in (*SIZE_KEYS, "adds_left", "hints_left"):
        name = meaning.names.get(key, "")
        if is_words(fields.get(key)) and not squeezed(name).endswith("left"):
            own[name or key] = kept.pop(key)
    return kept


def _paths_in(members: Fields, within: str = "", depth: int = 3) -> Iterator[str]:
    """Yield keys as --columns takes them, for a message."""
    for key, value in list(members.items())[:MOST_KEYS_NAMED]:
        if isinstance(value, list) and value and isinstance(value[0], dict) and depth:
            yield from _paths_in(value[0], "", depth - 1)  # each may be a record
        elif isinstance(value, dict) and value and depth:
            yield from _paths_in(value, f"{within}{key}.", depth - 1)
        else:
            yield f"{within}{key}"[:60]


def _id(value: Any) -> str | int:
    if type(value) is str and len(value) <= limits.ID_LENGTH:
        return value
    if type(value) is str:
        raise ValueError(f"id: over {limits.ID_LENGTH:,} characters, which is the limit")
    if type(value) is int and abs(value) < 1 << 63:
        return value
    if value is not None and type(value) not in (int, float):
        raise ValueError(f"id: expected a text or a number, not {shown(value)}")
    return "" if value is None else str(value)[: limits.ID_LENGTH]


def _level(value: Any) -> int | None:
    level = value if type(value) is int else whole_number(value, "level")
    if level is not None and not 0 <= level <= limits.LEVEL:
        raise ValueError(f"level: expected 0 to {limits.LEVEL:,}, not {shown(level)}")
    return level
