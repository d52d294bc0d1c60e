"""JSON lines, which stream, and JSON documents: arrays, data sets and other wrappers."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec

from .. import limits
from .model import RawRecord, Unreadable

_RECORD_KEYS = ("mats", "givens", "rows", "problem", "steps")
_HAS_RECORD = re.compile(rf'"(?:{"|".join(_RECORD_KEYS)})"\s*:', re.IGNORECASE)
_NEARLY_RECORD = re.compile(r'"(?:mats?|givens?|rows|problem|steps)"\s*:\s*[\["{]', re.IGNORECASE)
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_TO_BRACKET = re.compile(rf'(?:[^"\[\]{{}}]++|{_STRING}?)*+([\[\]{{}}])')
_LAST_KEY = re.compile(rf"({_STRING})\s*:\s*\Z")
ASSIGNMENT = r"export default|(?:export )?(?:const|let|var) [\w$]+\s*=|module\.exports\s*="
"""How a JavaScript file starts that holds nothing but JSON."""
_FIRST_KEY = re.compile(rf"\{{\s*({_STRING})")
_NOTES = ("meta", "metadata", "info", "config", "settings")
_INHERITED = ("id", "level", "adds_left", "hints_left")
_FILLER = re.compile(rf"(?:[\s,;\ufeff\x1a\x1e]++|{ASSIGNMENT}|(?://|#|```).*+|/\*(?s:.*?)\*/)*+")
_TOO_LONG = f"the record is over {limits.RECORD_LENGTH // limits.MB} MB, the limit for one"
_TOO_DEEP = f"the JSON is nested more than {limits.NESTING} deep, which is the limit"

_decode = msgspec.json.Decoder().decode


def parses(line: str) -> bool:
    try:
        msgspec.json.decode(line, type=msgspec.Raw)
    except (ValueError, RecursionError):
        return False
    return True


def from_lines(lines: Iterable[str], skipped: Callable[[str], None]) -> Iterator[RawRecord]:
    stream = iter(lines)
    for number, line in enumerate(stream, 1):
        if len(line) <= 2 * limits.NESTING:  # too short to break a limit
            try:
                fields = _decode(line)
                if type(fields) is dict and ("mats" in fields or _is_record(fields)):
                    yield RawRecord(number, fields)
                    continue
            except ValueError:
                pass
        if len(line) > limits.RECORD_LENGTH:
            yield RawRecord(number, {}, _TOO_LONG)
            _skip_rest(line, stream)
        else:
            yield from from_document(line, skipped, number)


def _skip_rest(piece: str, stream: Iterator[str]) -> None:
    for _ in range(limits.WHOLE_FILE // limits.RECORD_LENGTH):
        if piece.endswith("\n"):
            return
        piece = next(stream, "\n")
    raise Unreadable(f"a line runs past {limits.WHOLE_FILE // limits.MB} MB; the rest is unread")


def from_document(
    text: str, skipped: Callable[[str], None], first_line: int = 1
) -> Iterator[RawRecord]:
    """Each record is decoded on its own, so a fault in one spares the others.

    `skipped` hears of each key of a wrapper under which there might have been a record.
    """
    return _Document(text, skipped, first_line).items(0, len(text), {})


class _Document:
    def __init__(self, text: str, skipped: Callable[[str], None], first_line: int) -> None:
        self.text, self._skipped, self._line, self._counted_to = text, skipped, first_line, 0

    def _line_at(self, at: int) -> int:
        self._line += self.text.count("\n", self._counted_to, at)
        self._line -= self.text.count("\n", at, self._counted_to)
        self._counted_to = at
        return self._line

    def _fault(self, at: int, problem: str) -> RawRecord:
        return RawRecord(self._line_at(at), {}, problem)

    def _end_of(self, start: int, stop: int) -> int | None:
        """Where the bracket at `start` closes; None if it doesn't."""
        depth, at = 0, start
        while match := _TO_BRACKET.match(self.text, at, stop):
            depth, at = depth + (1 if match[1] in "[{" else -1), match.end()
            if depth == 0:
                return at
            if depth > limits.NESTING:
                raise RecursionError
        return None

    def items(self, at: int, stop: int, around: dict[str, Any]) -> Iterator[RawRecord]:
        """The records in a run of values: a whole text, or the inside of an array."""
        text = self.text
        while (at := _FILLER.match(text, at, stop).end()) < stop:  # type: ignore[union-attr]
            if text[at] not in "[{":
                shown = text[at : min(at + 30, stop)].partition("\n")[0]
                yield self._fault(at, f"expected a JSON object, not {shown!r}")
                if (at := text.find("{", at, stop)) < 0:
                    return
                continue
            try:
                end = self._end_of(at, stop) or self._next_alike(at, stop)
            except RecursionError:
                yield self._fault(at, f"{_TOO_DEEP}; the rest is unread")
                return
            yield from (self._array if text[at] == "[" else self._object)(at, end, around)
            at = end

    def _next_alike(self, at: int, stop: int) -> int:
        """An object that is never closed ends where the next one with its first key starts."""
        key = _FIRST_KEY.match(self.text, at, stop)
        alike = key and re.compile(rf",\s*\{{\s*{re.escape(key[1])}").search(self.text, at, stop)
        return alike.start() if alike else stop

    def _array(self, at: int, end: int, around: dict[str, Any]) -> Iterator[RawRecord]:
        text = self.text
        while text[end - 1].isspace():
            end -= 1
        closed = text[end - 1] == "]"
        if text.find("{", at, end) >= 0:
            yield from self.items(at + 1, end - closed, around)
            if not closed:
                yield self._fault(end - 1, "the array is never closed; is the file cut short?")
        elif not closed or text[at + 1 : end - 1].strip():
            yield self._fault(at, "expected a JSON object with mats and givens, or with rows")

    def _object(self, at: int, end: int, around: dict[str, Any]) -> Iterator[RawRecord]:
        """A record, or a wrapper with records inside."""
        text = self.text
        inner = _HAS_RECORD.search(text, at, end)
        before = text[at : inner.start()] if inner else ""
        wraps = before.count("{") > before.count("}") + 1
        if end - at > limits.RECORD_LENGTH:
            yield from self._members(at, end, around) if wraps else [self._fault(at, _TOO_LONG)]
            return
        try:
            fields = _decode(text[at:end])
        except ValueError as error:
            inside = list(self._members(at, end, around)) if wraps else []
            yield from inside
            if not any(found.problem for found in inside):
                yield self._malformed(at, end, str(error))
            return
        if _is_record(fields) or not _NEARLY_RECORD.search(text, at, end) or not inner:
            yield RawRecord(self._line_at(at), around | fields)
            return
        shared = {key: fields[key] for key in _INHERITED if key in fields}
        for key in [key for key, value in fields.items() if value is None]:
            self._skipped(key)
        yield from self._members(at, end, around | shared, named="id" not in shared)

    def _members(
        self, at: int, end: int, around: dict[str, Any], named: bool = True
    ) -> Iterator[RawRecord]:
        """The records inside a wrapper. One that is an object's member is named by its key."""
        text, at = self.text, at + 1
        while (match := _TO_BRACKET.match(text, at, end)) and match[1] in "[{":
            start, is_object = match.start(1), match[1] == "{"
            key = _LAST_KEY.search(text, max(at, start - 2 * limits.ID_LENGTH), start)
            name = _decode(key[1]) if key and parses(key[1]) else ""
            at = self._end_of(start, end) or end
            # The outermost object may hold notes too. Further in, an object is a record or a fault.
            if _NEARLY_RECORD.search(text, start, at) or (is_object and named and "id" in around):
                own = {"id": name if is_object else None} if named or not is_object else {}
                yield from (self._object if is_object else self._array)(start, at, around | own)
            elif text.find("{", start, at) >= 0 and name.lower() not in _NOTES:
                self._skipped(name)

    def _malformed(self, at: int, end: int, message: str) -> RawRecord:
        byte = re.search(r" \(byte (\d+)\)", message)
        cause = re.sub(r"^JSON is malformed: | \(byte \d+\)", "", message)
        if not byte:
            cause = "it ends too soon; is it cut short?" if "truncated" in cause else cause
            return self._fault(at, f"not valid JSON: {cause}")
        at += len(self.text[at:end].encode()[: int(byte[1])].decode(errors="ignore"))
        column = at - self.text.rfind("\n", 0, at)
        return self._fault(at, f"not valid JSON at column {column}: {cause}")


def _is_record(fields: dict[str, Any]) -> bool:
    for key, value in fields.items():
        if key.lower() in _RECORD_KEYS:
            lists_objects = isinstance(value, list) and value and isinstance(value[0], dict)
            if not (key.lower() == "rows" and (lists_objects or type(value) is int)):
                return True
    return False
