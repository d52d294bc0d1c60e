"""XML or HTML: drawings and grids among tags and help text, and records as attributes."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from ..leftovers import could_be_puzzle, set_aside
from ..model import Fields, Item, RawRecord, Reading
from ..names import GRID_KEYS, SIZE_KEYS, Rank, fits, is_record, key_of
from .assembly import records_in
from .blocks import Block
from .headings import role_in
from .parts import Gap, with_headings
from .text import parts_of

_MARKUP = re.compile(r"<!\[CDATA\[|\]\]>|<!--|-->|<([/?!]?)([A-Za-z_][\w:.-]*+)([^<>]*+)>")
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")
_OF_A_RECORD = ("id", "level", "adds_left", "hints_left", *SIZE_KEYS)
_A_RECORD = re.compile(r"level|board|puzzle|deal|stage", re.I)
_CUT_TAG = re.compile(r"<[A-Za-z][^<>]*+$")
_LEFT_OPEN = ("html", "head", "body", "meta", "link", "p", "br")
_WORDS_OF_HELP = 4
_MOST_OPEN = 50
"""HTML leaves tags open, so only the innermost count."""


class _Element(NamedTuple):
    name: str
    said: Fields
    line: int
    found_before: int


def is_markup(text: str) -> bool:
    return bool(re.match(r"\s*+<[?!A-Za-z]", text))


def from_markup(text: str, reading: Reading) -> Iterator[Item]:
    return iter(records_in(_Document(reading).parts(text), reading))


class _Document:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._line = reading, 1
        self._open = [_Element("", {}, 1, 0)]
        self._prose: list[str] = []
        self._prose_line = 1
        self._has_leftovers = False
        self._found = 0
        """Records, grids and sentences of help so far."""
        self._holders: set[str] = set()
        """Such as "level", once an element of that name has held a record."""
        self._without: list[_Element] = []

    def parts(self, text: str) -> Iterator[Block | Item]:
        at = 0
        for match in _MARKUP.finditer(text):
            yield from self._content(text[at : match.start()])
            yield from self._tag(*match.groups(""))
            self._line += match[0].count("\n")
            at = match.end()
        yield from self._content(text[at:])
        yield from self._end_prose()
        yield from self._missing(text[at:])

    def _missing(self, tail: str) -> Iterator[Item]:
        for element in self._without:
            if element.name in self._holders and not self._has_leftovers:
                problem = f"this <{element.name}> stands among records, but none can be read in it"
                yield RawRecord(element.line, element.said, problem)
        is_root_open = self._open[1:] and self._open[1].name.lower() not in _LEFT_OPEN
        if _CUT_TAG.search(tail) or (is_root_open and (self._holders or self._without)):
            yield RawRecord(self._line, {}, "a tag is never closed; is the file cut short?")

    def _close(self, element: _Element) -> None:
        if self._found == element.found_before:
            self._without.append(element)
        elif _A_RECORD.fullmatch(element.name):
            self._holders.add(element.name)

    def _tag(self, kind: str, name: str, rest: str) -> Iterator[Item]:
        if kind == "/" and any(each.name == name for each in self._open):
            while (closed := self._open.pop()).name != name:
                pass
            self._close(closed)
        attributes = _ATTRIBUTE.findall(rest)
        members = {key: unescape(one or other) for key, one, other in attributes}
        found_before = self._found
        if is_record(members, self._reading.mapping, Rank.SYNONYM) and not fits(
            "height", members.get("rows")
        ):
            problem = "an attribute is given twice" if len(members) < len(attributes) else None
            yield RawRecord(self._line, members, problem, self._fields(without="id"))
            self._found += 1
            members, rest = {}, _ATTRIBUTE.sub("", rest)
        self._note(rest)
        if name and not kind:
            said = {
                key: value
                for spelt, value in members.items()
                if (key := key_of(spelt)) in _OF_A_RECORD and key and fits(key, value)
            }
            element = _Element(name, said, self._line, found_before)
            if rest.endswith("/"):
                self._close(element)
            else:
                self._open = [*self._open[:2], *self._open[2:][2 - _MOST_OPEN :], element]

    def _fields(self, without: str = "") -> Fields:
        return {
            key: value for each in self._open for key, value in each.said.items() if key != without
        }

    def _content(self, text: str) -> Iterator[Block | Item]:
        name, first = self._open[-1].name, self._line
        self._line += text.count("\n")
        if not text.strip():
            return
        text, key = unescape(text), key_of(name)
        if key in _OF_A_RECORD and key and fits(key, text.strip()) and not could_be_puzzle(text):
            self._open[-2].said.setdefault(key, text.strip())
        elif could_be_puzzle(text) or (key in GRID_KEYS and key_of(name, Rank.EXACT)):
            yield from self._end_prose()
            role = role_in(name)
            lines = enumerate(text.split("\n"), first)
            for part in with_headings([*parts_of(lines), Gap()]):
                if isinstance(part, Block):
                    self._found += 1
                    part.fields, part.role = self._fields() | part.fields, part.role or role
                yield part
        else:
            self._found += len(text.split(maxsplit=_WORDS_OF_HELP)) > _WORDS_OF_HELP
            self._note(text)

    def _note(self, text: str) -> None:
        if text.strip():
            self._prose_line = self._prose_line if self._prose else self._line
            self._prose.append(text)

    def _end_prose(self) -> Iterator[Item]:
        """Taken together, as a grid may be spread over elements or attributes."""
        whole = "\n".join(self._prose)
        values = "\n".join(one or other for _, one, other in _ATTRIBUTE.findall(whole))
        texts = (_ATTRIBUTE.sub("", whole), values)
        found = [item for text in texts for item in set_aside(self._prose_line, text, "markup")]
        self._prose, self._has_leftovers = [], self._has_leftovers or bool(found)
        yield from found[:1]
