"""JSON by msgspec, with what the manual allows round it, and the line that each value is on."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw

from ... import limits
from ..model import InputFormat, Unreadable
from .decoding import too_large

JSON_LINES = (".jsonl", ".ndjson")
_ASSIGNMENT = r"export default|(?:export )?(?:const|let|var) [\w$]+\s*+=|module\.exports\s*+="
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT_OR_SCRIPT = re.compile(
    rf"{_STRING}|((?://|#|```).*|/\*(?s:.*?)(?:\*/|\Z)|{_ASSIGNMENT}|[;\ufeff\x1a\x1e])"
)
_LAST_COMMA = re.compile(rf"{_STRING}|(?<=[\]}}])(\s*+,)(?=\s*+(?:[\]}}]|\Z))")
_LINES_TO_TELL_BY = 20

decode = msgspec.json.Decoder().decode
_documents = msgspec.json.Decoder(Raw).decode_lines
_items = msgspec.json.Decoder(list[Raw]).decode
_members = msgspec.json.Decoder(dict[str, Raw]).decode


class Node(NamedTuple):
    """A value in a document. It is decoded only on request, so a large one takes little memory."""

    document: bytes
    start: int
    end: int
    line: int

    @property
    def text(self) -> bytes:
        return self.document[self.start : self.end]

    @property
    def is_object(self) -> bool:
        return self.document.startswith(b"{", self.start)

    @property
    def is_array(self) -> bool:
        return self.document.startswith(b"[", self.start)

    @property
    def is_small(self) -> bool:
        """Whether it is within the limit for one record."""
        return self.end - self.start <= limits.RECORD_LENGTH

    def contains(self, mark: bytes) -> bool:
        return self.document.find(mark, self.start + 1, self.end) >= 0

    def value(self) -> Any:
        try:
            return decode(self.text)
        except ValueError as error:
            raise Unreadable(f"not valid JSON: {error}", self.line) from None

    def items(self) -> Iterator["Node"]:
        """Yield the values of an array."""
        values = _items(memoryview(self.document)[self.start : self.end])
        if len(values) > limits.ROWS:
            raise Unreadable(f"over {limits.ROWS:,} values, the limit for an array", self.line)
        return self.placed(values, self.start + 1)

    def members(self) -> dict[str, "Node"]:
        """Return the members of an object. Raises Unreadable if a key comes twice."""
        members = _members(memoryview(self.document)[self.start : self.end])
        kept = sum(1 + key.count(":") + bytes(value).count(b":") for key, value in members.items())
        if kept != self.document.count(b":", self.start, self.end) and (
            fault := repeat_in(self.text)
        ):
            raise Unreadable(fault, self.line)
        return dict(zip(members, self.placed(members.values(), self.start + 1), strict=True))

    def placed(self, values: Iterable[Raw], start: int) -> Iterator["Node"]:
        """Yield a node for each of the values in this one, which come in the document's order."""
        line, counted_to, position = self.line, self.start, start
        for value in values:
            found = self.document.find(value, position)
            line += self.document.count(b"\n", counted_to, found)
            counted_to, position = found, found + len(value)
            yield Node(self.document, found, position, line)


def documents(text: str, first_line: int = 1) -> Iterator[Node]:
    """Yield each document in a text. Raises Unreadable, before the first, if any is broken."""
    if text.count('"') // 2 + text.count("[") + 4 * text.count("{") > limits.JSON_PARTS:
        what = "texts, arrays and objects, the limit for a JSON document; JSON lines have none"
        raise Unreadable(f"over {limits.JSON_PARTS:,} {what}", first_line)
    try:
        try:
            values = _documents(data := text.encode())
        except msgspec.DecodeError:
            values = _documents(data := _as_plain_json(text, first_line).encode())
    except msgspec.DecodeError as error:
        raise _fault(str(error), data, first_line) from None
    except RecursionError:
        raise too_deep(first_line) from None
    return Node(data, 0, len(data), first_line).placed(values, 0)


def too_deep(line: int) -> Unreadable:
    return Unreadable(f"the JSON is nested more than {limits.NESTING} deep, the limit", line)


def _as_plain_json(text: str, first_line: int) -> str:
    """Put spaces in place of comments, JavaScript, and a comma after the last record."""

    def blanked(match: re.Match[str]) -> str:
        if (extra := match[1]) is None:
            return match[0]
        if extra.startswith("/*") and not extra.endswith("*/", 2):
            line = first_line + text.count("\n", 0, match.start())
            raise Unreadable("a comment is never closed", line)
        return re.sub(".", " ", extra)

    return _LAST_COMMA.sub(blanked, _COMMENT_OR_SCRIPT.sub(blanked, text))


def _fault(message: str, data: bytes, first_line: int) -> Unreadable:
    if not (match := re.fullmatch(r"(?:JSON is malformed: )?(.*) \(byte (\d+)\)", message)):
        last = first_line + data.rstrip().count(b"\n")
        return Unreadable("not valid JSON: it ends too soon; is it cut short?", last)
    *before, start = data[: int(match[2])].split(b"\n")
    column = len(start.decode(errors="ignore")) + 1
    return Unreadable(f"not valid JSON at column {column}: {match[1]}", first_line + len(before))


def may_repeat_keys(text: bytes, value: Any) -> bool:
    """Return whether decoding has lost a member. Each has a colon, and msgspec keeps the last."""
    return text.count(b":") != msgspec.json.encode(value).count(b":")


def repeat_in(text: bytes) -> str | None:
    """Return a sentence that names a key that comes twice in one object, if any does."""
    repeated: list[str] = []

    def note_repeats(pairs: list[tuple[str, Any]]) -> None:
        repeated.extend(key for key, count in Counter(key for key, _ in pairs).items() if count > 1)

    json.loads(text, object_pairs_hook=note_repeats, parse_int=str)
    if not repeated:
        return None
    return f"the key {repeated[0][:60]!r} comes twice; have two records run together?"


def json_layout(lines: Iterable[str], suffix: str) -> InputFormat | None:
    """Tell JSON lines from a document by the first lines that aren't blank or comments."""
    head = [*map(str.strip, islice(lines, _LINES_TO_TELL_BY)), "", ""]
    first, is_named_lines = head[0], suffix in JSON_LINES
    if re.match(_ASSIGNMENT, first):
        return InputFormat.JSON
    if not re.match(r"\{|/\*|\[(?!(?!null|true|false)[^\W\d])", first):
        is_lines = is_named_lines or suffix == ".json" or head[1].startswith('{"')
        return InputFormat.JSONL if is_lines else None
    if len(first) > limits.RECORD_LENGTH:
        return InputFormat.JSONL if is_named_lines else InputFormat.JSON
    # Inside a document, a comma or a bracket would follow.
    alone = sum(
        line.startswith("{") and not after.startswith((",", "]", "}")) and _parses(line)
        for line, after in pairwise(head)
    )
    is_lines = _parses(first) and head[1] not in ("{", "[")
    is_lines = is_lines or (alone and is_named_lines) or 2 * alone >= len(head) - 2
    return InputFormat.JSONL if is_lines else InputFormat.JSON


def _parses(text: str) -> bool:
    try:
        msgspec.json.decode(text, type=Raw)
    except (ValueError, RecursionError):
        return False
    return True


def numbered_lines(blocks: Iterable[str], first: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Yield each block's lines, after the number of the first. An overlong line is cut short."""
    stream, number = iter(blocks), first
    for block in stream:
        lines = block.removesuffix("\n").split("\n")
        skipped = 0
        while not block.endswith("\n"):
            block = next(stream, "\n")
            lines += block.removesuffix("\n").split("\n")[1:]
            if (skipped := skipped + len(block)) > limits.WHOLE_FILE:
                raise too_large(limits.WHOLE_FILE, "a line; the rest is unread")
        yield number, lines
        number += len(lines)


def object_on(line: str) -> dict[str, Any] | None:
    """Return the object that a line holds, unless it holds anything else or repeats a key."""
    try:
        members = decode(line)
        if type(members) is not dict or len(line) > limits.RECORD_LENGTH:
            return None
        is_whole = line.count(":") == len(members) or not may_repeat_keys(line.encode(), members)
    except (ValueError, RecursionError):
        return None
    return members if is_whole else None
