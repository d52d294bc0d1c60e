"""The records in JSON. Its structure says where they are; no value is searched for a puzzle."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from ... import limits
from ..model import Fields, Unreadable
from ..names import Around, Item, Names, RawRecord, squeezed, unreadable
from ..syntax.json_text import (
    Node,
    documents,
    may_repeat_keys,
    numbered_lines,
    object_on,
    repeat_in,
    too_deep,
)
from ..values.cells import shown
from .bare_arrays import bare_record

SETTINGS = ("meta", "metadata", "settings", "config", "rules")
"""An object under one of these says something of the records beside it."""
_OF_PUZZLES = ("board", "boards", "puzzle", "puzzles", "deal", "deals", "data")
"""Under these, an array may be a record by itself."""
_HOLDERS = {
    *_OF_PUZZLES,
    "record",
    "records",
    "level",
    "levels",
    "game",
    "games",
    "items",
    "results",
    "rows",
    "state",
}
"""A key that says only that records follow. Beside one, the other members are the user's own."""
_ABOUT = (
    *SETTINGS,
    "version",
    "formatversion",
    "file",
    "title",
    "author",
    "comment",
    "count",
    "seed",
    "date",
)
"""These are no records, even among records."""
_TOO_LONG = f"the record is over {limits.RECORD_LENGTH // limits.MB} MB, the limit for one"


def from_lines(blocks: Iterable[str], names: Names, first_line: int = 1) -> Iterator[Item]:
    for first, lines in numbered_lines(blocks, first_line):
        for line, text in enumerate(lines, first):
            members = object_on(text)
            raw = None if members is None else names.raw(line, members)
            if raw is None or not _is_record(raw, names):
                yield from (
                    from_document(text, names, line)
                    if len(text) <= limits.RECORD_LENGTH
                    else [unreadable(line, _TOO_LONG)]
                )
            elif raw.meaning and raw.meaning.containers:
                yield from _with_nested(raw, names)
            else:
                yield raw


def from_document(text: str, names: Names, first_line: int = 1) -> Iterator[Item]:
    finder = _Finder(names)
    try:
        for node in documents(text, first_line):
            yield from _started(finder.within(node, None, 0, bare=True)) or finder.no_record(node)
    except Unreadable as error:
        yield unreadable(error.line, str(error))


def _is_record(raw: RawRecord, names: Names) -> bool:
    """Return whether an object has a puzzle's grids, rather than records under such a name."""
    if not (raw.meaning and raw.meaning.is_whole):
        return False
    if "rows" not in raw.meaning.names:
        return True
    rows = raw.members[raw.meaning.names["rows"]]
    is_of_objects = type(rows) is list and bool(rows) and type(rows[0]) is dict
    return not (is_of_objects and (inner := names.raw(0, rows[0]).meaning) and inner.game)


def _is_nested_record(raw: RawRecord) -> bool:
    """Among the user's own values, `grid` or `cells` may be anything, so a deal must say `rows`."""
    meaning = raw.meaning
    return meaning is not None and (
        meaning.has_exact_name or (meaning.is_whole and "mats" in meaning.names)
    )


def _with_nested(raw: RawRecord, names: Names, depth: int = 0) -> list[Item]:
    """Return a record, and then those that are nested in its own keys."""
    nested: list[Item] = []
    try:
        for name in raw.meaning.containers if raw.meaning else ():
            nested += _nested(raw.members[name], raw.line, names, depth + 1)
    except Unreadable as error:
        raw.problem = str(error)
    return [raw, *nested]


def _nested(value: list[Any] | Fields, line: int, names: Names, depth: int) -> Iterator[Item]:
    if depth > limits.NESTING:
        raise too_deep(line)
    if isinstance(value, dict) and _is_nested_record(raw := names.raw(line, value)):
        yield from _with_nested(raw, names, depth)
        return
    for inner in value.values() if isinstance(value, dict) else value:
        if type(inner) in (list, dict):
            yield from _nested(inner, line, names, depth + 1)


def _started(items: Iterator[Item]) -> Iterator[Item] | None:
    """Return the items, or None if there are none."""
    first = next(items, None)
    return None if first is None else chain([first], items)


class _Finder:
    """Walks a document. `within` yields nothing at all for a value that has no record in it."""

    def __init__(self, names: Names) -> None:
        self._names = names
        paths = names.reading.mapping.values()
        self._declared = {squeezed(path.partition(".")[0]) for path in paths}

    def within(self, node: Node, around: Around | None, depth: int, bare: bool) -> Iterator[Item]:
        """With `bare`, an array may be a record by itself, if the user has said of which game."""
        if depth > limits.NESTING:
            raise too_deep(node.line)
        if node.is_object:
            yield from self._object(node, around, depth)
        elif not node.is_array:
            return
        elif bare and (members := bare_record(node, self._names.reading)):
            yield self._names.raw(node.line, members, around)
        elif node.contains(b"{") or (bare and self._names.reading.game):
            yield from self._array(node, around and around.without_id(), depth, bare)

    def no_record(self, node: Node) -> Iterator[Item]:
        """Yield the fault of a value that stands where a record should."""
        if node.is_array and node.contains(b"{"):
            yield from chain.from_iterable(map(self.no_record, node.items()))
        elif not node.is_small:
            yield unreadable(node.line, _TOO_LONG)
        elif node.is_object:
            yield self._names.raw(node.line, node.value())  # to be refused with its keys
        else:
            is_grid = node.is_array and node.value() and not self._names.reading.game
            advice = "; if it is a bare grid, --game says of which game" if is_grid else ""
            wanted = "a JSON object with mats and givens, or with rows"
            yield unreadable(node.line, f"expected {wanted}, not {shown(node.value())}{advice}")

    def _array(self, node: Node, around: Around | None, depth: int, bare: bool) -> Iterator[Item]:
        """Beside a record, every other value must be one too."""
        passed: list[Node] = []
        has_records = False
        for item in node.items():
            if bare and not item.is_array and (members := bare_record(item, self._names.reading)):
                found = _started(iter([self._names.raw(item.line, members, around)]))
            else:
                found = _started(self.within(item, around, depth + 1, bare))
            if found is None:
                passed.append(item)
            if has_records := has_records or found is not None:
                yield from chain.from_iterable(map(self.no_record, passed))
                passed = []
            yield from found or ()

    def _object(self, node: Node, around: Around | None, depth: int) -> Iterator[Item]:
        members = node.value() if node.is_small else {}
        raw = self._names.raw(node.line, members, around)
        if not _is_record(raw, self._names):
            if found := _started(self._wrapper(node, around or Around(), depth)):
                yield from found
                return
            if not (raw.meaning and raw.meaning.has_exact_name):
                return
        if may_repeat_keys(node.text, members):
            raw.problem = repeat_in(node.text)
        yield from _with_nested(raw, self._names, depth)

    def _wrapper(self, node: Node, outer: Around, depth: int) -> Iterator[Item]:
        if not (node.contains(b"{") or node.contains(b"[")):
            return
        members = node.members()
        around = outer.within(self._said_by(members))
        name = around.fields.get("id") or around.own.get("file")
        found: dict[str, Iterator[Item]] = {}
        for key, member in members.items():
            if squeezed(key) in self._names.reading.own_names:
                continue
            is_holder = squeezed(key) in _HOLDERS
            named = around.within(Around({"id": name if is_holder else key}))
            if (
                squeezed(key) in _ABOUT
                and member.is_small
                and (member.is_object or member.is_array)
            ):
                items = _nested(member.value(), member.line, self._names, depth + 1)
            else:
                items = self.within(member, named, depth + 1, bare=squeezed(key) in _OF_PUZZLES)
            if started := _started(items):
                found[key] = started
        is_a_map = bool(found) and _HOLDERS.isdisjoint(map(squeezed, found))
        for key, member in members.items():
            if key in found:
                yield from found[key]
            elif is_a_map and not self._is_about_records(key):
                problem = (
                    f"{shown(key)} stands among records, but isn't one; "
                    f"if it is your own, give --columns own={key[:60]}"
                )
                yield unreadable(member.line, problem, key[: limits.ID_LENGTH])

    def _said_by(self, members: dict[str, Node]) -> Around:
        """Return what a wrapper's members, and the settings among them, say of its records."""
        values = {key: node.value() for key, node in members.items() if self._speaks(key, node)}
        said = Around()
        for key, value in values.items():
            if squeezed(key) in SETTINGS and isinstance(value, dict):
                said = said.within(self._names.said_by(value).without_id())
        outer = self._names.said_by(values)
        own = {key: value for key, value in outer.own.items() if squeezed(key) not in SETTINGS}
        return said.within(Around(outer.fields, outer.declared, own))

    def _speaks(self, key: str, member: Node) -> bool:
        """Return whether a wrapper's member is a value, and not a holder of records."""
        if not member.is_small or squeezed(key) == "levels":
            return False
        if not (member.is_object or member.is_array) or squeezed(key) in (
            *SETTINGS,
            *self._declared,
        ):
            return True
        ours = self._names.key_of(key)
        if ours == "level":
            return not (member.is_object or member.contains(b"{"))
        return ours not in (None, "givens", "rows")

    def _is_about_records(self, key: str) -> bool:
        exempt = (*_ABOUT, *self._names.reading.own_names, *self._declared)
        return bool(self._names.key_of(key)) or squeezed(key) in exempt
