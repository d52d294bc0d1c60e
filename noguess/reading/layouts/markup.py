"""XML or HTML: records as attributes or child elements, and drawings among tags and help text."""

import re
from collections.abc import Iterator
from typing import Any

from ..fields.leftovers import could_be_puzzle, set_aside
from ..fields.names import (
    GRID_KEYS,
    SIZE_KEYS,
    Rank,
    fits,
    is_record,
    key_of,
    keys_by_spelling,
    repeat_fault,
    squeezed,
    taken_out,
)
from ..model import Around, Fields, Item, RawRecord, Reading
from ..syntax.elements import Element, Text, tree
from ..syntax.json_values import Object
from ..typed.assembly import records_in
from ..typed.blocks import Block
from ..typed.headings import level_in_title, role_in
from ..typed.parts import Gap, with_headings
from ..typed.text import parts_of
from .table import RecordHeader, from_table
from .wrappers import SETTINGS

_OF_A_RECORD = ("id", "level", "adds_left", "hints_left", *SIZE_KEYS)
_A_RECORD = re.compile(r"level|board|puzzle|deal|stage", re.I)
_A_HEADING = re.compile("h[1-6]")
_ROWS, _NUMBERED = ("row", "line", "r"), ("number", "num", "no", "n")
_WORDS_OF_HELP = 4


def from_markup(text: str, reading: Reading) -> Iterator[Item]:
    return iter(records_in(_Document(reading).parts(tree(text)), reading))


class _Document:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._mapped = keys_by_spelling(reading.mapping)
        self._prose: list[tuple[int, str]] = []
        self._values: list[tuple[int, str]] = []
        self._has_leftovers = False
        self._found = 0
        """Records, grids and sentences of help so far."""
        self._holders: set[str] = set()
        """Such as "level", once an element of that name has held a record."""
        self._without: list[tuple[Element, Fields]] = []

    def parts(self, root: Element) -> Iterator[Block | Item]:
        yield from self._within(root, Around())
        yield from self._end_prose()
        for element, said in self._without:
            if element.name in self._holders and not self._has_leftovers:
                problem = f"this <{element.name}> stands among records, but none can be read in it"
                yield RawRecord(element.attributes.line, said, problem)

    def _within(self, element: Element, around: Around) -> Iterator[Block | Item]:
        found_before, line, mapping = self._found, element.attributes.line, self._reading.mapping
        if element.name == "include" and "href" in element.attributes:
            yield RawRecord(line, {}, "this includes another file, which isn't read")
        if element.name == "table" and (found := self._table(element)):
            self._found += 1
            yield from found
            return
        leaves = [child for child in element.children if self._is_member(child)]
        members, said = _members(element, leaves), Fields()
        if self._is_record(element, members):
            grids = [child for child in leaves if self._key(child.name) in GRID_KEYS]
            line = _first_line(grids[0]) if grids else line
            around = around if grids else around.without_id()
            yield RawRecord(line, members, repeat_fault(members, mapping), around)
            self._found += 1
        else:
            self._values += ((line, value) for value in element.attributes.values())
            said = {
                key: value
                for spelt, value in members.items()
                if (key := key_of(spelt)) in _OF_A_RECORD and key and key not in mapping
                if fits(key, value) and not could_be_puzzle(str(value))
            }
            if twice := [key for key in members.repeated if key_of(key) in said.keys() - {"id"}]:
                yield RawRecord(line, {}, f"<{element.name}> gives its {twice[0]} twice")
            around = around.within(Around(said, taken_out(dict(members), mapping)))
            leaves = [child for child in leaves if key_of(child.name) in said]
        used = set(map(id, leaves))
        for part in element.content:
            if isinstance(part, Text):
                yield from self._text(part, element.name, around)
            elif id(part) in used:
                self._values += ((line, value) for value in part.attributes.values())
                yield from _comments(part)
            else:
                yield from self._within(part, around)
                if _A_HEADING.fullmatch(part.name):
                    around = around.within(Around(level_in_title(part.text)))
        if self._found == found_before:
            self._without.append((element, said))
        elif _A_RECORD.fullmatch(element.name):
            self._holders.add(element.name)

    def _key(self, spelt: str) -> str | None:
        return self._mapped.get(squeezed(spelt)) or key_of(spelt)

    def _table(self, element: Element) -> list[Item]:
        """The records of an HTML table, if it has a header for them."""
        rows = [
            (row.attributes.line, [cell.whole_text.strip() for cell in row.children])
            for part in (element, *element.children)
            for row in part.children
            if row.name == "tr"
        ]
        header = RecordHeader(self._reading)(rows)
        return list(from_table(header, iter(rows), self._reading)) if header else []

    def _is_member(self, child: Element) -> bool:
        """A value under a name: no drawing, and no record of its own."""
        text, rows = child.text, child.children
        if is_record(child.attributes, self._reading.mapping, Rank.SYNONYM):
            return False
        if rows:
            are_rows = all(row.name in _ROWS and not row.children for row in rows)
            return (
                are_rows
                and not text.strip()
                and self._key(child.name) in GRID_KEYS
                and not child.attributes
            )
        is_drawing = text.count("|") + text.count("│") > 3 and "\n" in text.strip()
        return not is_drawing if text.strip() else list(child.attributes) == ["value"]

    def _is_record(self, element: Element, members: Object) -> bool:
        if is_record(element.attributes, self._reading.mapping, Rank.SYNONYM):
            return not fits("height", element.attributes.get("rows")) or "mats" in members
        is_deal = any(
            self._mapped.get(squeezed(spelt), key_of(spelt, Rank.EXACT)) == "rows"
            and not fits("height", value)
            for spelt, value in members.items()
        )
        is_one = not any(self._key(spelt) in GRID_KEYS for spelt in members.repeated)
        return is_one and (is_deal or {"mats", "givens"} <= set(map(self._key, members)))

    def _text(self, part: Text, name: str, around: Around) -> Iterator[Block | Item]:
        text = "".join(part.pieces)
        if part.is_comment:
            yield from set_aside(part.line, text, "comment")
        elif not text.strip():
            return
        elif could_be_puzzle(text) or key_of(name, Rank.EXACT) in GRID_KEYS:
            yield from self._end_prose()
            lines = enumerate(text.split("\n"), part.line)
            for found in with_headings([*parts_of(lines), Gap()]):
                if isinstance(found, Block):
                    self._found += 1
                    found.fields = around.fields | around.mapped | found.fields
                    found.role = found.role or role_in(name)
                yield found
        else:
            self._found += len(text.split(maxsplit=_WORDS_OF_HELP)) > _WORDS_OF_HELP
            self._prose.append((part.line, text))

    def _end_prose(self) -> Iterator[Item]:
        """Taken together, as a grid may be spread over elements or attributes."""
        found = [
            item
            for texts in filter(None, (self._prose, self._values))
            for item in set_aside(texts[0][0], "\n".join(text for _, text in texts), "markup")
        ]
        self._prose, self._values = [], []
        self._has_leftovers |= bool(found)
        yield from found[:1]


def _members(element: Element, leaves: list[Element]) -> Object:
    """Its attributes and its values, with what its settings say."""
    pairs = [*element.attributes.items(), *((leaf.name, _value(leaf)) for leaf in leaves)]
    if element.name == "level":
        pairs += [
            ("level", value) for key, value in pairs if key in _NUMBERED and fits("level", value)
        ]
    for child in element.children:
        if child.name in SETTINGS:
            said = [
                *child.attributes.items(),
                *((leaf.name, _value(leaf)) for leaf in child.children),
            ]
            pairs += [(key, value) for key, value in said if key_of(key) in _OF_A_RECORD[1:]]
    members = Object(pairs, element.attributes.line)
    members.repeated += element.attributes.repeated
    return members


def _value(leaf: Element) -> Any:
    """Without the line breaks and the indentation around its rows."""
    if leaf.children:
        return [row.text for row in leaf.children]
    text = leaf.text if leaf.text.strip() else leaf.attributes.get("value", "")
    return _without_margins(text) if "\n" in text or key_of(leaf.name) not in GRID_KEYS else text


def _without_margins(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def _first_line(leaf: Element) -> int:
    text = leaf.text
    return leaf.attributes.line + text.count("\n", 0, len(text) - len(text.lstrip()))


def _comments(leaf: Element) -> Iterator[Item]:
    for part in leaf.content:
        if isinstance(part, Text) and part.is_comment:
            yield from set_aside(part.line, part.pieces[0], "comment")
