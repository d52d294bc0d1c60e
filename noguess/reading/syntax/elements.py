"""XML by expat, and HTML by Python's own parser, as a tree of elements with their lines."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple
from xml.parsers import expat

from ... import limits
from ..model import Unreadable
from .decoding import too_large

_HTML = re.compile(r"<!doctype html|<(html|head|body|h[1-6]|p|pre|div|table|script)\b", re.I)
_NEVER_CLOSED = ("br", "hr", "img", "input", "link", "meta")
_AROUND = "<_>", "</_>"
"""Elements may follow one another with no root, so they are given one."""


class Text(NamedTuple):
    line: int
    pieces: list[str]


@dataclass
class Element:
    """Names have no namespace prefix."""

    name: str
    line: int
    attributes: list[tuple[str, str]]
    content: "list[Element | Text]" = field(default_factory=list)

    @property
    def children(self) -> "list[Element]":
        return [part for part in self.content if isinstance(part, Element)]

    @property
    def text(self) -> str:
        texts = (part for part in self.content if isinstance(part, Text))
        return "".join(piece for text in texts for piece in text.pieces)

    @property
    def whole_text(self) -> str:
        """With that of the elements inside it."""
        return " ".join([self.text, *(child.whole_text for child in self.children)])


def is_markup(text: str) -> bool:
    return bool(re.match(r"\s*+<[?!A-Za-z_]", text))


def tree(text: str) -> Element:
    try:
        return _xml(text)
    except Unreadable:
        if not _HTML.match(text.lstrip()):
            raise
    page = _Html()
    try:
        page.feed(text)
        page.close()
    except AssertionError as error:  # its way to refuse a broken declaration
        raise Unreadable(f"not valid HTML: {error}", page.getpos()[0]) from None
    return page.builder.open[0]


class _Builder:
    def __init__(self) -> None:
        self.open = [Element("", 1, [])]
        self.ends_text, self._length = True, 0

    def start(self, line: int, name: str, attributes: list[tuple[str, str]]) -> None:
        self._count(sum(len(value) + 1 for _, value in attributes) + 1)
        named = [(_local(key), value) for key, value in attributes if not key.startswith("xml")]
        element = Element(_local(name), line, named)
        self.open[-1].content.append(element)
        self.open.append(element)
        if len(self.open) > limits.NESTING:
            raise Unreadable(f"tags are nested more than {limits.NESTING} deep, the limit", line)

    def end(self, name: str) -> None:
        if _local(name) in [element.name for element in self.open[1:]]:
            while self.open.pop().name != _local(name):
                pass

    def text(self, line: int, text: str) -> None:
        self._count(len(text))
        content = self.open[-1].content
        if self.ends_text or not (content and isinstance(content[-1], Text)):
            content.append(Text(line, [text]))
        else:
            content[-1].pieces.append(text)
        self.ends_text = False

    def _count(self, length: int) -> None:
        self._length += length
        if self._length > limits.GRID_FILE:
            raise too_large(limits.GRID_FILE, "XML with its entities spelt out")


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _xml(text: str) -> Element:
    builder, parser = _Builder(), expat.ParserCreate()

    def start(name: str, attributes: dict[str, str]) -> None:
        builder.start(parser.CurrentLineNumber, name, list(attributes.items()))

    def end_text(*_comment: str) -> None:
        builder.ends_text = True

    def refuse_entity(*_details: object) -> int:
        line = parser.CurrentLineNumber
        raise Unreadable("this entity is defined in another file, which isn't read", line)

    parser.StartElementHandler, parser.EndElementHandler = start, builder.end
    parser.CharacterDataHandler = lambda text: builder.text(parser.CurrentLineNumber, text)
    parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = end_text
    parser.CommentHandler = end_text
    parser.ExternalEntityRefHandler = parser.SkippedEntityHandler = refuse_entity
    before, after = ("", "") if "<!DOCTYPE" in text else _AROUND
    try:
        # The text is decoded already, and a declaration may stand only at the very start.
        parser.Parse(before + re.sub(r"<\?xml(?=\s)", "<?was", text))
        is_cut = len(builder.open) > 1 + bool(before)
        parser.Parse("" if is_cut else after, True)
    except expat.ExpatError as error:
        column = error.offset + 1 - (len(before) if error.lineno == 1 else 0)
        cause = expat.ErrorString(error.code)
        if cause in ("no element found", "unclosed token"):
            cause = "a tag is never closed; is the file cut short?"
        raise Unreadable(f"not valid XML at column {column}: {cause}", error.lineno) from None
    return builder.open[0]


class _Html(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder = _Builder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("p", "li", "td", "th") and self.builder.open[-1].name == tag:
            self.builder.end(tag)
        if tag == "tr" and self.builder.open[-1].name in ("td", "th", "tr"):
            self.builder.end(tag)
        self.builder.start(self.getpos()[0], tag, [(key, value or "") for key, value in attrs])
        if tag in _NEVER_CLOSED:
            self.builder.end(tag)

    def handle_endtag(self, tag: str) -> None:
        self.builder.end(tag)

    def handle_data(self, data: str) -> None:
        self.builder.text(self.getpos()[0], data)

    unknown_decl = handle_pi = handle_data
