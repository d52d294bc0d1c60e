"""JSON by Python's own parser, with the line of each object and the keys that it repeats."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, islice, pairwise
from typing import Any

import msgspec

from ... import limits
from ..model import InputFormat, Unreadable
from .decoding import too_large

JSON_LINES = (".jsonl", ".ndjson")
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_ASSIGNMENT = r"export default|(?:export )?(?:const|let|var) [\w$]+\s*+=|module\.exports\s*+="
_BETWEEN_DOCUMENTS = re.compile(rf"(?:[\s,;\ufeff\x1a\x1e]|{_ASSIGNMENT})*")
_STRING_OR_COMMENT = re.compile(rf"{_STRING}?|((?://|#|```).*|/\*(?s:.*?)(?:\*/|\Z))")
_STRING_OR_LAST_COMMA = re.compile(rf"{_STRING}?|([\]}}]\s*+),(?=\s*+\])|,(?=\s*+\}})")
_ESCAPE = re.compile(r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.I)
_BRACKET = re.compile(rf'{_STRING}?|(\{{(?:[^"{{}}]++|{_STRING})*+\}}|[\[{{}}])')
"""An object with no other in it is taken whole."""
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
_LINES_TO_TELL_BY = 20


class Object(dict[str, Any]):
    """A key that comes again with another value is kept as `key#2`."""

    __slots__ = ("length", "line", "repeated")

    def __init__(self, pairs: list[tuple[str, Any]], line: int, length: int = 0) -> None:
        self.line, self.length = line, length
        repeated = []
        for key, value in pairs:
            if self.setdefault(key, value) is not value and self[key] != value:
                repeated.append(key)
                self[f"{key}#{len(self) + 1}"] = value
        self.repeated = tuple(repeated)


class Array(list[Any]):
    """One that has objects or arrays in it, and the line of each of its values."""

    lines: list[int]


class Unopened(msgspec.Struct, gc=False):
    """An object that is kept as text, so that a large document needn't be in memory as values."""

    text: str
    line: int


def json_layout(lines: Iterable[str], suffix: str) -> InputFormat | None:
    """From a file's first lines that aren't blank or comments. Valid JSON is never cut up."""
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
        msgspec.json.decode(text, type=msgspec.Raw)
    except (ValueError, RecursionError):
        return False
    return True


def numbered_lines(blocks: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each block's lines, after the number of the first. One that is too long is cut short."""
    stream, number = iter(blocks), 1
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


def plain_members(text: str) -> dict[str, Any] | None:
    """The quick way for an object that has no other in it, and no key twice."""
    if text.count("[") >= limits.NESTING:
        return None
    try:
        members = msgspec.json.decode(text)
    except (ValueError, RecursionError):
        return None
    if type(members) is not dict:
        return None
    # Every member, at any depth, has a colon; so if the counts agree, none is hidden.
    is_whole = text.count(":") == len(members) or len(re.findall(r'["\s]:', text)) == len(members)
    return members if is_whole else None


def without_comments(text: str, first_line: int) -> tuple[str, list[tuple[int, str]]]:
    """With spaces in their place; and each comment, after its line."""
    comments, line_at = [], _line_counter(text, first_line)

    def blanked(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        comments.append((line := line_at(match.start()), match[1]))
        if match[1].startswith("/*") and not match[1].endswith("*/", 2):
            raise Unreadable("a comment is never closed", line)
        return re.sub(".", " ", match[1])

    has_any = any(mark in text for mark in ("//", "/*", "#", "```"))
    return _STRING_OR_COMMENT.sub(blanked, text) if has_any else text, comments


def documents(
    text: str, first_line: int = 1, stays_text: Callable[[Object], bool] | None = None
) -> Iterator[tuple[int, Any]]:
    """Each after its line. JavaScript may stand around them, and a comma after the last record."""
    _check_size(text, first_line)
    if re.search(r",\s*+[\]}]", text):
        text = _STRING_OR_LAST_COMMA.sub(_without_last_comma, text)
    text = _ESCAPE.sub(lambda match: r"\ufffd" if match[1] else match[0], text)  # half a character
    places, line_at = _Places(text, first_line, stays_text), _line_counter(text, first_line)
    decoder, end = json.JSONDecoder(object_pairs_hook=places.object), 0
    while (between := _BETWEEN_DOCUMENTS.match(text, end)) and between.end() < len(text):
        line = line_at(between.end())
        try:
            value, end = decoder.raw_decode(text, between.end())
        except json.JSONDecodeError as error:
            raise _fault(error, first_line) from None
        except ValueError:
            raise Unreadable("a number has too many digits", line) from None
        yield line, places.document(value, end)


def _without_last_comma(match: re.Match[str]) -> str:
    """Not from a row of squares, which may have lost its last one."""
    return match[0] if match[0].startswith('"') else f"{match[1] or ''} "


def _check_size(text: str, line: int) -> None:
    if len(text) < 2 * limits.NESTING:
        return
    if text.count('"') // 2 + text.count("[") + 4 * text.count("{") > limits.JSON_PARTS:
        what = "texts, arrays and objects, the limit for a JSON document; JSON lines have none"
        raise Unreadable(f"over {limits.JSON_PARTS:,} {what}", line)
    brackets = re.sub(r"[^\[\]{}]++", "", re.sub(f"{_STRING}?", "", text))
    if max(accumulate(map(_STEPS.__getitem__, brackets), initial=0)) > limits.NESTING:
        raise Unreadable(f"the JSON is nested more than {limits.NESTING} deep, the limit", line)


def _fault(error: json.JSONDecodeError, first_line: int) -> Unreadable:
    if not error.doc[error.pos :].strip():
        last = first_line + error.doc.rstrip().count("\n")
        return Unreadable("not valid JSON: it ends too soon; is it cut short?", last)
    cause = error.msg.removesuffix(" at").lower()
    found = error.doc[error.pos : error.pos + 30].partition("\n")[0]
    line = first_line + error.lineno - 1
    return Unreadable(f"not valid JSON at column {error.colno}: {cause} at {found!r}", line)


def _line_counter(text: str, line: int) -> Callable[[int], int]:
    """For positions that never go back."""
    counted_to = 0

    def line_at(position: int) -> int:
        nonlocal line, counted_to
        line, counted_to = line + text.count("\n", counted_to, position), position
        return line

    return line_at


class _Places:
    """The parser gives no places, so this follows the brackets as it finishes each object."""

    def __init__(self, text: str, line: int, stays_text: Callable[[Object], bool] | None) -> None:
        self._text, self._passed, self._stays_text = text, 0, stays_text
        self._line_at = _line_counter(text, line)
        self._open: list[tuple[int, int, list[int]]] = [(0, line, [])]
        """For the document and each open object: its start, its line, and those of its arrays."""

    def object(self, pairs: list[tuple[str, Any]]) -> Object | Unopened:
        closing = next(self._closings(len(self._text)))
        if closing[1] != "}":
            members = Object(pairs, self._line_at(closing.start()), len(closing[1]))
            is_kept = self._stays_text and not members.repeated and self._stays_text(members)
            return Unopened(closing[1], members.line) if is_kept else members
        start, line, array_lines = self._open.pop()
        lines = iter(array_lines)
        pairs = [(key, _placed(value, line, lines)[1]) for key, value in pairs]
        return Object(pairs, line, closing.end() - start)

    def document(self, value: Any, end: int) -> Any:
        next(self._closings(end), None)
        lines, self._open = iter(self._open[0][2]), [(0, 0, [])]
        return _placed(value, 0, lines)[1]

    def _closings(self, end: int) -> Iterator[re.Match[str]]:
        for match in _BRACKET.finditer(self._text, self._passed, end):
            self._passed = match.end()
            if match[1] == "[":
                self._open[-1][2].append(self._line_at(match.start()))
            elif match[1] == "{":
                self._open.append((match.start(), self._line_at(match.start()), []))
            elif match[1]:
                yield match


def _placed(value: Any, line: int, array_lines: Iterator[int]) -> tuple[int, Any]:
    """Its line, and the value with `Array` for each list that holds lists or objects."""
    if type(value) is not list:
        return getattr(value, "line", line), value
    line = next(array_lines)
    if len(value) > limits.ROWS:
        raise Unreadable(f"over {limits.ROWS:,} values, the limit for an array", line)
    if {list, Object, Unopened}.isdisjoint(map(type, value)):
        return line, value
    lines, values = zip(*(_placed(inner, line, array_lines) for inner in value), strict=True)
    array = Array(values)
    array.lines = list(lines)
    return line, array
