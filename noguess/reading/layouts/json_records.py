"""The records in JSON: lines, which stream, and documents with arrays and other wrappers."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat, starmap
from typing import Any

from ... import limits
from ..fields.cells import flattened, shown, unpacked
from ..fields.clean import CleanRecords, clean_boards
from ..fields.leftovers import grids_within, is_grid, is_room, set_aside
from ..fields.names import (
    Rank,
    has_member,
    is_record,
    repeat_fault,
    short_deal_in,
    square_fields,
    squeezed,
)
from ..model import Around, Fields, GameName, Item, RawRecord, Reading, Unreadable
from ..syntax.json_values import (
    Array,
    Object,
    Unopened,
    documents,
    numbered_lines,
    plain_members,
    without_comments,
)
from .wrappers import NOTES, WITH_OBJECTS, beside_records, name_in, said_by

_TOO_LONG = f"the record is over {limits.RECORD_LENGTH // limits.MB} MB, the limit for one"
_HOLDERS = re.compile(r"data|state|game|item|record|result|(board|puzzle|deal|level)s?")
"""Keys that say only that a record or records follow."""


def from_lines(blocks: Iterable[str], reading: Reading) -> Iterator[Item | CleanRecords]:
    may_be_clean = not (reading.mapping or reading.proofs or reading.game is GameName.PAIRS)
    for first, lines in numbered_lines(blocks):
        numbers = range(first, first + len(lines))
        if may_be_clean and (records := clean_boards(lines)):
            yield CleanRecords(numbers, records)
        else:
            yield from chain.from_iterable(map(_on_line, lines, numbers, repeat(reading)))


def _on_line(text: str, line: int, reading: Reading) -> Iterator[Item]:
    if len(text) > limits.RECORD_LENGTH:
        yield RawRecord(line, {}, _TOO_LONG)
    elif not text.strip():
        return
    elif (members := plain_members(text)) and (
        _is_surely_record(members) or is_record(members, reading.mapping)
    ):
        yield RawRecord(line, members)
    else:
        yield from from_document(text, reading, line)


def from_document(text: str, reading: Reading, first_line: int = 1) -> Iterator[Item]:
    finder = _Finder(reading)
    try:
        text, comments = without_comments(text, first_line)
        for line, comment in comments:
            yield from set_aside(line, comment, "comment")
        for line, value in documents(
            text, first_line, None if reading.mapping else _is_surely_record
        ):
            found = _started(finder.within(value, line, Around(), bare=True))
            yield from found or _no_record(value, line)
    except Unreadable as error:
        yield RawRecord(error.line, {}, str(error))


def _is_surely_record(members: Fields) -> bool:
    return type(members.get("rows")) is list or ("mats" in members and "givens" in members)


def _started(items: Iterator[Item]) -> Iterator[Item] | None:
    """None if there are none."""
    first = next(items, None)
    return None if first is None else chain([first], items)


def _no_record(value: Any, line: int) -> Iterator[Item]:
    """For a value that stands where a record should."""
    if isinstance(value, Object):
        yield RawRecord(line, value)  # to be refused with its keys
    elif isinstance(value, Array) and any(isinstance(inner, Object) for inner in value):
        for inner_line, inner in zip(value.lines, value, strict=True):
            yield from _no_record(inner, inner_line)
    else:
        advice = "; if it is a bare grid, --game says of which game" if grids_within(value) else ""
        if value != []:
            wanted = "a JSON object with mats and givens, or with rows"
            yield RawRecord(line, {}, f"expected {wanted}, not {shown(value)}{advice}")


class _Finder:
    """Each method yields nothing at all for a value that has no record in it."""

    def __init__(self, reading: Reading, loosest: Rank = Rank.LOOSE) -> None:
        self._reading, self._loosest = reading, loosest

    @property
    def _without_loose_names(self) -> "_Finder":
        """For notes and a record's own keys, where `grid` or `board` may be anything."""
        return _Finder(self._reading, Rank.SYNONYM)

    def within(self, value: Any, line: int, around: Around, bare: bool = False) -> Iterator[Item]:
        if isinstance(value, Unopened):
            yield RawRecord(
                value.line, json.loads(value.text), _length_fault(len(value.text)), around
            )
        elif isinstance(value, Object):
            is_one = self._is_record(value)
            if not is_one and (inside := _started(self._wrapper(value, around))):
                yield from inside
            elif is_one or self._is_short_deal(value):
                yield from self._record(value, around)
        elif bare and isinstance(value, list) and (members := self._bare(value)):
            yield RawRecord(line, members, around=around)
        elif isinstance(value, list) and (bare or isinstance(value, Array)):
            yield from self._array(value, line, around.without_id(), bare)

    def _is_record(self, members: Object) -> bool:
        """Not if it only lists records, or has just the mats that they share."""
        mapping = self._reading.mapping
        fields = {key: value for key, value in members.items() if not self._lists_records(value)}
        if len(fields) < len(members) and mapping.get("mats") and mapping.get("givens"):
            return has_member(fields, mapping["givens"])
        return is_record(fields, mapping, self._loosest)

    def _is_short_deal(self, members: Object) -> bool:
        is_expected = self._reading.game is GameName.PAIRS and self._loosest is Rank.LOOSE
        return is_expected and short_deal_in(members) is not None

    def _lists_records(self, value: Any) -> bool:
        first = value[0] if isinstance(value, Array) else None
        return isinstance(first, Unopened) or (
            isinstance(first, Object) and is_record(first, self._reading.mapping, Rank.SYNONYM)
        )

    def _array(self, values: list[Any], line: int, around: Around, bare: bool) -> Iterator[Item]:
        """Beside a record, every other value must be one too."""
        lines = values.lines if isinstance(values, Array) else [line] * len(values)
        passed: list[tuple[Any, int]] = []
        has_records = False
        for value, value_line in zip(values, lines, strict=True):
            if bare and isinstance(value, str) and self._is_whole_deal(value):
                found = _started(iter([RawRecord(value_line, {"rows": value}, around=around)]))
            else:
                found = _started(self.within(value, value_line, around, bare))
            if found is None:
                passed.append((None if value == [] else value, value_line))
            if has_records := has_records or found is not None:
                yield from chain.from_iterable(starmap(_no_record, passed))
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
        if not value:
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

    def _record(self, record: Object, around: Around) -> Iterator[Item]:
        """And then the records inside it."""
        members, inside, mapping = dict(record), list[Item](), self._reading.mapping
        holds_mapped = {path.partition(".")[0] for path in mapping.values()}
        for key, value in record.items():
            if isinstance(value, WITH_OBJECTS) and key not in holds_mapped:
                found = list(self._without_loose_names.within(value, record.line, Around()))
                if found:
                    inside += found
                    del members[key]
        problem = _length_fault(record.length) or repeat_fault(record, mapping)
        yield RawRecord(record.line, members, problem, around)
        yield from inside

    def _wrapper(self, wrapper: Object, around: Around) -> Iterator[Item]:
        if not any(isinstance(value, list | dict | Unopened) for value in wrapper.values()):
            return  # such as each of a solve's many entries
        (said, rest), name = said_by(wrapper, self._reading.mapping), name_in(wrapper)
        unused, holders = {}, {}
        for key, value in rest.items():
            is_holder = bool(_HOLDERS.fullmatch(squeezed(key)))
            named = Around({"id": name if is_holder and name is not None else key})
            finder = self._without_loose_names if squeezed(key) in NOTES else self
            inner = around.within(named).within(said)
            if found := _started(finder.within(value, wrapper.line, inner, bare=is_holder)):
                yield from found
                holders[key] = isinstance(value, Object | Unopened) and not is_holder
            else:
                unused[key] = value
        if holders:
            if problem := repeat_fault(wrapper, self._reading.mapping):
                yield RawRecord(wrapper.line, {}, problem)
            yield from beside_records(wrapper.line, unused, holders, "id" in around.fields)


def _two_grids(value: list[Any]) -> Fields | None:
    """Mats and givens in either order, and perhaps a solution."""
    grids = [unpacked(grid) for grid in value[:4]]
    rooms = [grid for grid in grids[:2] if isinstance(grid, list | str) and is_room(list(grid))]
    if len(grids) not in (2, 3) or len(rooms) != 1:
        return None
    others = (grid for grid in grids if grid is not rooms[0])
    return {"mats": rooms[0], **dict(zip(("givens", "solution"), others, strict=False))}


def _length_fault(length: int) -> str | None:
    return _TOO_LONG if length > limits.RECORD_LENGTH else None
