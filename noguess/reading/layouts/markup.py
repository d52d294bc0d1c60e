"""XML or HTML: drawings and grids among tags and help text, and records as attributes."""

import re
from collections.abc import Iterator
from html import unescape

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
_MOST_OPEN = 50
"""HTML leaves tags open, so only the innermost count."""


def is_markup(text: str) -> bool:
    return bool(re.match(r"\s*+<[?!A-Za-z]", text))


def from_markup(text: str, reading: Reading) -> Iterator[Item]:
    return iter(records_in(_Document(reading).parts(text), reading))


class _Document:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._line = reading, 1
        self._open: list[tuple[str, Fields]] = [("", {})]
        self._prose: list[str] = []
        self._prose_line = 1

    def parts(self, text: str) -> Iterator[Block | Item]:
        at = 0
        for match in _MARKUP.finditer(text):
            yield from self._content(text[at : match.start()])
            yield from self._tag(*match.groups(""))
            self._line += match[0].count("\n")
            at = match.end()
        yield from self._content(text[at:])
        yield from self._end_prose()

    def _tag(self, kind: str, name: str, rest: str) -> Iterator[Item]:
        if kind == "/" and name in dict(self._open):
            while self._open.pop()[0] != name:
                pass
        members = {key: unescape(one or other) for key, one, other in _ATTRIBUTE.findall(rest)}
        if is_record(members, self._reading.mapping, Rank.SYNONYM) and not fits(
            "height", members.get("rows")
        ):
            yield RawRecord(self._line, members, around=self._fields(without="id"))
            members, rest = {}, _ATTRIBUTE.sub("", rest)
        self._note(rest)
        if name and not kind and not rest.endswith("/"):
            said = {
                key: value
                for spelt, value in members.items()
                if (key := key_of(spelt)) in _OF_A_RECORD and key and fits(key, value)
            }
            self._open = [self._open[0], *self._open[1:][1 - _MOST_OPEN :], (name, said)]

    def _fields(self, without: str = "") -> Fields:
        return {
            key: value for _, said in self._open for key, value in said.items() if key != without
        }

    def _content(self, text: str) -> Iterator[Block | Item]:
        name, first = self._open[-1][0], self._line
        self._line += text.count("\n")
        if not text.strip():
            return
        text, key = unescape(text), key_of(name)
        if key in _OF_A_RECORD and key and fits(key, text.strip()) and not could_be_puzzle(text):
            self._open[-2][1].setdefault(key, text.strip())
        elif could_be_puzzle(text) or (key in GRID_KEYS and key_of(name, Rank.EXACT)):
            yield from self._end_prose()
            role = role_in(name)
            lines = enumerate(text.split("\n"), first)
            for part in with_headings([*parts_of(lines), Gap()]):
                if isinstance(part, Block):
                    part.fields, part.role = self._fields() | part.fields, part.role or role
                yield part
        else:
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
        self._prose = []
        yield from found[:1]
