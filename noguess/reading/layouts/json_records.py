"""The records in JSON: lines, which stream, and documents with arrays and other wrappers."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from ... import limits
from ..cells import flattened, shown, unpacked
from ..columns import Columns, Run
from ..leftovers import grids_within, is_grid, is_room, surely_holds_board
from ..model import Fields, GameName, Item, Notice, RawRecord, Reading, Unreadable
from ..names import PUZZLE_KEYS, Rank, fits, is_record, key_of, near_miss, square_fields, squeezed
from .json_syntax import (
    Array,
    Broken,
    Object,
    Parser,
    Unopened,
    decode,
    plain_columns,
    plain_members,
)

_TOO_LONG = f"the record is over {limits.RECORD_LENGTH // limits.MB} MB, the limit for one"
_SETTINGS = ("config", "settings", "rules", "meta", "metadata")
_NOTES = (
    *_SETTINGS,
    "next",
    "previous",
    "info",
    "version",
    "name",
    "title",
    "count",
    "author",
    "comment",
    "debug",
)
_HOLDERS = re.compile(r"data|state|game|item|record|result|(board|puzzle|deal|level)s?")
"""Keys that say only that a record or records follow."""
_FAILURE = re.compile(r"fail|error|time[d ]*out|gave up", re.I)
_LONGEST_NUMBER = 20
BATCH_LENGTH = 1 << 16
_WITH_OBJECTS = (Object, Unopened, Array)


def from_lines(lines: Iterable[str], reading: Reading) -> Iterator[Item | Run]:
    number = 1
    for batch in _batches(lines):
        apart = partial(_line_by_line, batch, number, reading)
        first = plain_members(batch[0]) if len(batch) > 1 else None
        if first and "mats" in first and (columns := plain_columns(batch, tuple(first))):
            numbers = range(number, number + len(batch))
            whole = range(len(batch)), Columns(columns, len(batch))
            yield Run(RawRecord(number, first), numbers, [whole], apart)
        else:
            yield from apart()
        number += len(batch)


def _line_by_line(lines: list[str], first: int, reading: Reading) -> Iterator[Item]:
    for number, line in enumerate(lines, first):
        if not line:
            yield RawRecord(number, {}, _TOO_LONG)
        elif (members := plain_members(line)) and (
            "mats" in members
            or type(members.get("rows")) is list
            or is_record(members, reading.mapping)
        ):
            yield RawRecord(number, members)
        elif not line.isspace():
            yield from from_document(line.rstrip("\n"), reading, number)


def _batches(lines: Iterable[str]) -> Iterator[list[str]]:
    """Of about equal length. A line that is too long is left empty."""
    stream, batch, room = iter(lines), list[str](), BATCH_LENGTH
    try:
        for line in stream:
            batch.append(line)
            if (room := room - len(line)) < 0:
                if len(line) > limits.RECORD_LENGTH:
                    batch[-1] = ""
                    _skip_rest(line, stream)
                yield batch
                batch, room = [], BATCH_LENGTH
    except Exception:  # what came before a fault still counts
        yield batch
        raise
    yield batch


def _skip_rest(piece: str, stream: Iterator[str]) -> None:
    for _ in range(limits.WHOLE_FILE // limits.RECORD_LENGTH):
        if piece.endswith("\n"):
            return
        piece = next(stream, "\n")
    raise Unreadable(f"a line runs past {limits.WHOLE_FILE // limits.MB} MB; the rest is unread")


def from_document(text: str, reading: Reading, first_line: int = 1) -> Iterator[Item]:
    parser, finder = Parser(text, first_line), _Finder(reading)
    values = parser.document()
    yield from parser.comments
    for line, value in zip(values.lines, values, strict=True):
        yield from _started(finder.within(value, line, {}, bare=True)) or _no_record(value, line)


def _started(items: Iterator[Item]) -> Iterator[Item] | None:
    """None if there are none."""
    first = next(items, None)
    return None if first is None else chain([first], items)


def _no_record(value: Any, line: int) -> Iterator[Item]:
    """For a value that stands where a record should."""
    if isinstance(value, Object):
        yield RawRecord(line, value)  # to be refused with its keys
    elif isinstance(value, Array) and any(isinstance(each, Object) for each in value):
        for own_line, each in zip(value.lines, value, strict=True):
            yield from _no_record(each, own_line)
    else:
        advice = "; if it is a bare grid, --game says of which game" if grids_within(value) else ""
        if value != []:
            wanted = "a JSON object with mats and givens, or with rows"
            yield RawRecord(line, {}, f"expected {wanted}, not {shown(value)}{advice}")


def _fault_in(value: Any) -> Broken | None:
    if isinstance(value, Broken):
        return value
    if isinstance(value, Object):
        return value.fault or next(filter(None, map(_fault_in, value.values())), None)
    return next(filter(None, map(_fault_in, value)), None) if isinstance(value, Array) else None


class _Finder:
    """Each method yields nothing at all for a value that has no record or fault in it."""

    def __init__(self, reading: Reading, loosest: Rank = Rank.LOOSE) -> None:
        self._reading, self._loosest = reading, loosest

    @property
    def _wary(self) -> "_Finder":
        """For notes and a record's own keys, where `grid` or `board` may be anything."""
        return _Finder(self._reading, Rank.SYNONYM)

    def within(self, value: Any, line: int, around: Fields, bare: bool = False) -> Iterator[Item]:
        if isinstance(value, Broken):
            yield RawRecord(value.line, {}, value.problem)
        elif isinstance(value, Unopened):
            yield RawRecord(line, decode(value.text), _length_fault(len(value.text)), around)
        elif isinstance(value, Object):
            fields = {key: each for key, each in value.items() if not self._lists_records(each)}
            is_one = is_record(fields, self._reading.mapping, self._loosest)
            yield from (self._record if is_one else self._wrapper)(value, around)
        elif bare and isinstance(value, list) and (members := self._bare(value)):
            yield RawRecord(line, members, around=around)
        elif isinstance(value, list) and (bare or isinstance(value, Array)):
            yield from self._array(value, line, around, bare)

    def _lists_records(self, value: Any) -> bool:
        first = value[0] if isinstance(value, Array) and value else None
        return isinstance(first, Unopened) or (
            isinstance(first, Object) and is_record(first, self._reading.mapping, Rank.SYNONYM)
        )

    def _array(self, values: list[Any], line: int, around: Fields, bare: bool) -> Iterator[Item]:
        """Beside a record, every other value must be one too."""
        lines = values.lines if isinstance(values, Array) else [line] * len(values)
        passed: list[tuple[Any, int]] = []
        has_records = False
        around = {key: value for key, value in around.items() if key != "id"}
        for value, own_line in zip(values, lines, strict=True):
            if bare and isinstance(value, str) and self._is_whole_deal(value):
                found: Iterator[Item] | None = iter(
                    [RawRecord(own_line, {"rows": value}, around=around)]
                )
            else:
                found = _started(self.within(value, own_line, around, bare))
            if found is None:
                passed.append((value, own_line))
            has_records |= found is not None and not isinstance(value, Broken)
            while has_records and passed:
                empty = [(None, at) if each == [] else (each, at) for each, at in passed]
                yield from chain.from_iterable(_no_record(*each) for each in empty)
                passed = []
            yield from found or ()

    def _is_whole_deal(self, value: Any) -> bool:
        if self._reading.game is not GameName.PAIRS or not isinstance(value, str | list):
            return False
        squares = value.replace(" ", "") if isinstance(value, str) else value
        has_rows = "/" in value or any(
            isinstance(row, list) or (isinstance(row, str) and row[2:]) for row in value
        )
        return is_grid(value) and (has_rows or len(squares) >= 3 * self._reading.rules.columns)

    def _bare(self, value: list[Any]) -> Fields | None:
        """The record that an array is by itself, when the user has said of which game."""
        if not value or _fault_in(value):
            return None
        if self._reading.game is GameName.TATAMI:
            return _two_grids(value)
        if self._reading.game is None or any(map(self._is_whole_deal, value)):
            return None
        return {"rows": value} if all(map(self._is_square, flattened(value))) else None

    def _is_square(self, value: Any) -> bool:
        if isinstance(value, dict):
            return "value" in square_fields(value, self._reading.mapping) and not is_record(
                value, {}
            )
        return not isinstance(value, Unopened | list)

    def _record(self, record: Object, around: Fields) -> Iterator[Item]:
        """And then the records inside it."""
        members, inside = dict(record), list[Item]()
        fault, wary = record.fault, self._wary
        holds_mapped = {path.partition(".")[0] for path in self._reading.mapping.values()}
        for key, value in record.items():
            if not isinstance(value, _WITH_OBJECTS):
                continue
            if (broken := _fault_in(value)) or record.fault:
                if broken and (not fault or broken.line < fault.line):
                    fault = broken
                # An array that is cut short has swallowed the records that follow.
                found = list(wary.within(value, record.line, around | {"id": None}))
                inside += (each for each in found if isinstance(each, RawRecord) and each.members)
                members[key] = None if found else value
            elif key not in holds_mapped and (found := list(wary.within(value, record.line, {}))):
                inside += found
                del members[key]
        too_long = None if fault and inside else _length_fault(record.length)
        problem = too_long or (fault.problem if fault else _repeat_fault(record))
        yield RawRecord(fault.line if fault else record.line, members, problem, around)
        yield from inside

    def _wrapper(self, wrapper: Object, around: Fields) -> Iterator[Item]:
        shared, name = _shared(wrapper), _name_of(wrapper)
        unused, holders = {}, {}
        for key, value in wrapper.items():
            is_holder = bool(_HOLDERS.fullmatch(squeezed(key)))
            own = around | {"id": name if is_holder and name is not None else key} | shared
            finder = self._wary if squeezed(key) in _NOTES else self
            line = value.line if isinstance(value, Object | Unopened) else wrapper.line
            if found := _started(finder.within(value, line, own, bare=is_holder)):
                yield from found
                holders[key] = isinstance(value, Object | Unopened) and not is_holder
            elif key_of(key) not in shared or surely_holds_board(value):
                unused[key] = value
        if fault := wrapper.fault:
            yield RawRecord(fault.line, {}, fault.problem)
        elif holders:
            if problem := _repeat_fault(wrapper):
                yield RawRecord(wrapper.line, {}, problem)
            yield from _beside_records(wrapper.line, unused, holders, is_inner="id" in around)


def _two_grids(value: list[Any]) -> Fields | None:
    """Mats and givens in either order, and perhaps a solution."""
    grids = [unpacked(each) for each in value[:4]]
    rooms = [each for each in grids[:2] if isinstance(each, list | str) and is_room(list(each))]
    if len(grids) not in (2, 3) or len(rooms) != 1:
        return None
    others = (each for each in grids if each is not rooms[0])
    return {"mats": rooms[0], **dict(zip(("givens", "solution"), others, strict=False))}


def _length_fault(length: int) -> str | None:
    return _TOO_LONG if length > limits.RECORD_LENGTH else None


def _repeat_fault(members: Object) -> str | None:
    known = [
        key
        for key in members.repeated
        if key_of(key, Rank.SYNONYM) or (key_of(key) in PUZZLE_KEYS and is_grid(members[key]))
    ]
    if not known:
        return None
    return f"the key {known[0]!r} comes twice; have two records run together?"


def _name_of(wrapper: Object) -> Any:
    names = (value for key, value in wrapper.items() if key_of(key) == "id" or key == "file")
    return next((value for value in names if fits("id", value)), None)


def _shared(wrapper: Object) -> Fields:
    """What a wrapper, or the settings in it, says of all its records."""
    shared: Fields = {}
    for key, value in wrapper.items():
        if squeezed(key) in _SETTINGS and isinstance(value, dict):
            said = ((key, each) for key, each in _said(value) if fits(key, each))
            shared |= {key: each for key, each in said if key not in ("id", "size", "height")}
    counts = [len(each) for each in wrapper.values() if isinstance(each, list | dict)]
    counting = [
        key for key in wrapper if squeezed(key) in ("size", "rows") and wrapper[key] in counts
    ]
    return shared | dict(_said({key: wrapper[key] for key in wrapper if key not in counting}))


def _said(members: Fields) -> Iterator[tuple[str, Any]]:
    for spelt, value in members.items():
        key = "height" if key_of(spelt, Rank.EXACT) == "rows" else key_of(spelt)
        is_label = key == "id" and not key_of(spelt, Rank.EXACT)
        if key is None or key in PUZZLE_KEYS or is_label or isinstance(value, _WITH_OBJECTS):
            continue
        if fits(key, value) or (key == "level" and value is not None):
            yield key, value


def _beside_records(
    line: int, unused: Fields, holders: dict[str, bool], is_inner: bool
) -> Iterator[Item]:
    """A wrapper's other members. `holders` says of each key with records if it names one."""
    patterns, are_named = set(map(_pattern, holders)), any(holders.values())
    for key, value in unused.items():
        is_note = squeezed(key) in _NOTES or bool(_FAILURE.search(key) and not value)
        if is_note:
            could_be_one = (
                isinstance(value, str) and is_grid(value) and len(value) > _LONGEST_NUMBER
            )
        elif are_named:
            could_be_one = _is_in_place_of_one(value, is_inner or len(holders) > 1, is_inner)
        else:
            could_be_one = _has_rows(value) or (
                _tells_of_failure(value) and not _FAILURE.search(key)
            )
        if could_be_one or _pattern(key) in patterns or surely_holds_board({key: value}):
            problem = f"{shown(key)} stands among records, but isn't one: {shown(value)}"
            yield RawRecord(getattr(value, "line", line), {"id": key[: limits.ID_LENGTH]}, problem)
        elif not is_note and _is_worth_a_look(value):
            yield Notice(line, f"skipped the key {key[:60]!r}, which holds no record")


def _is_worth_a_look(value: Any) -> bool:
    if isinstance(value, Object):  # a few words about the file are not
        return any(
            isinstance(each, list | dict | Unopened) or is_grid(each) for each in value.values()
        )
    return value is None or isinstance(value, _WITH_OBJECTS) or is_grid(value)


def _tells_of_failure(value: Any) -> bool:
    if isinstance(value, list):
        return bool(value) and all(each is None or _tells_of_failure(each) for each in value)
    if isinstance(value, dict):
        return any(_FAILURE.search(key) and each for key, each in value.items())
    return isinstance(value, str) and len(value.split()) < 6 and bool(_FAILURE.search(value))


def _is_in_place_of_one(value: Any, among_many: bool, is_inner: bool) -> bool:
    """Such as what a generator leaves under a record's name when it fails."""
    if value is False:
        return among_many
    if value is None or value in ([], {}, "") or grids_within(value):
        return True
    if isinstance(value, dict):
        return is_inner or any(
            near_miss(key) or key_of(key) or _FAILURE.search(key) for key in value
        )
    return _tells_of_failure(value) or (isinstance(value, str) and bool(_FAILURE.search(value)))


def _has_rows(value: Any) -> bool:
    """A flat list of small numbers is more likely one for each record."""
    is_flat = isinstance(value, list) and all(len(str(each)) < 3 for each in value)
    return not is_flat and grids_within(value) > 0


def _pattern(key: str) -> str:
    """The same for `level 3` and `level 12`, and for a key that came twice."""
    return re.sub(r"[0-9]+", "0", key.partition("#")[0])
