"""A JSON parser that keeps lines and repeated keys, and goes on past a fault.

It passes over the text once. msgspec decodes each object or array that has no other inside it.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import astuple

from ... import limits
from ..cells import OR_STOP
from ..leftovers import set_aside
from ..model import Item

ASSIGNMENT = r"export default|(?:export )?(?:const|let|var) [\w$]+\s*+=|module\.exports\s*+="
"""How a JavaScript file starts that holds nothing but JSON."""
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_FLAT_OBJECT = re.compile(rf'\{{(?:[^"{{}}]++|{_STRING})*+\}}')
_FLAT_ARRAY = re.compile(rf'\[(?:[^"\[\]{{}}]++|{_STRING})*+\]')
_SURELY_A_RECORD = re.compile(r'[{,]\s*+"(?:mats|rows)"\s*+:\s*+\[\s*+["\[0-9]')
_KEY = re.compile(rf"({_STRING})\s*+:")
_AFTER_A_KEY = re.compile(r':(?<=["\s]:)')
_SCALAR = re.compile(rf'{_STRING}?|[^\s"\[\]{{}},;]++')
_SPACE = re.compile(r"[\s\ufeff]*+")
_BETWEEN_VALUES = re.compile(rf"(?:[\s,;\ufeff\x1a\x1e]++|{ASSIGNMENT}{OR_STOP})*+")
_COMMENT = re.compile(r"(?://|#|```).*|/\*(?s:.*?)(\*/|\Z)")
_UP_TO_A_BRACKET = re.compile(rf'(?:[^"\[\]{{}}]++|{_STRING}?)*+')
_UP_TO_A_MEMBER = re.compile(rf'(?:[^"{{}}]++|(?!{_STRING}\s*+:){_STRING}?{OR_STOP})*+')

_SHALLOW = 2 * limits.NESTING  # no shorter text can be nested too deep

decode = msgspec.json.Decoder().decode


class Object(dict[str, Any]):
    """A key that comes again is kept as `key#2`."""

    line = 0
    length = 0
    repeated: tuple[str, ...] = ()
    fault: "Broken | None" = None


class Array(list[Any]):
    """One that has objects or arrays in it."""

    lines: list[int]


class Broken(msgspec.Struct):
    line: int
    problem: str


class Unopened(msgspec.Struct, gc=False):
    """A record that is still text, so that a large document needn't be in memory as objects."""

    text: str
    line: int


class _GiveUp(Exception):
    pass


def parses(text: str) -> bool:
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except (ValueError, RecursionError):
        return False
    return True


def plain_members(text: str) -> dict[str, Any] | None:
    """The members of an object that has no other in it, and no key twice."""
    try:
        members = None if _is_too_deep(text) else decode(text)
    except (ValueError, RecursionError):
        return None
    return members if type(members) is dict and _has_only(text, len(members)) else None


def plain_columns(lines: list[str], keys: tuple[str, ...]) -> dict[str, Sequence[Any]] | None:
    """As `plain_members`, by key, if each line has just these keys. Boards are left as text."""
    if max(map(len, lines)) > _SHALLOW and any(map(_is_too_deep, lines)):
        return None
    try:
        values = list(map(astuple, map(_decoder_of(keys), lines)))
    except (ValueError, RecursionError):
        return None
    is_whole = _has_only("".join(lines), len(lines) * len(keys))
    return dict(zip(keys, zip(*values, strict=True), strict=True)) if is_whole else None


@lru_cache(maxsize=16)
def _decoder_of(keys: tuple[str, ...]) -> Callable[[str], Any]:
    names = {f"field{at}": key for at, key in enumerate(keys)}
    fields = [(name, msgspec.Raw if names[name] in ("mats", "givens") else Any) for name in names]
    line = msgspec.defstruct("Line", fields, rename=names, forbid_unknown_fields=True, gc=False)
    return msgspec.json.Decoder(line).decode


def _is_too_deep(text: str) -> bool:
    return len(text) > _SHALLOW and text.count("[") >= limits.NESTING


def _has_only(text: str, members: int) -> bool:
    """Every member, at any depth, has a colon; so if the counts agree, none is hidden."""
    return text.count(":") == members or len(_AFTER_A_KEY.findall(text)) == members


class Parser:
    def __init__(self, text: str, first_line: int = 1) -> None:
        self._text, self._at = text, 0
        self._line, self._line_start, self._counted_to = first_line, 0, 0
        self.comments: list[Item] = []

    def document(self) -> Array:
        """Its values, one after another."""
        values = Array()
        values.lines = []
        try:
            self._fill(values, 0)
        except _GiveUp as error:
            self._append(values, Broken(self._line_now(), f"{error}; the rest is unread"))
        return values

    def _line_now(self) -> int:
        if breaks := self._text.count("\n", self._counted_to, self._at):
            self._line += breaks
            self._line_start = self._text.rfind("\n", self._counted_to, self._at) + 1
        self._counted_to = max(self._at, self._counted_to)
        return self._line

    def _append(self, values: Array, value: Any, line: int = 0) -> None:
        values.append(value)
        values.lines.append(line or self._line_now())

    def _pass(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self._text, self._at)
        self._at = match.end() if match else self._at
        return match[0] if match else ""

    def _next(self, filler: re.Pattern[str] = _SPACE) -> str:
        """The next character that is no filler and in no comment; none at the end."""
        while True:
            self._pass(filler)
            if not (comment := _COMMENT.match(self._text, self._at)):
                return self._text[self._at : self._at + 1]
            if comment[1] == "":
                raise _GiveUp("a comment is never closed")
            self.comments += set_aside(self._line_now(), comment[0], "comment")
            self._at = comment.end()

    def _broken(self, expected: str) -> Broken:
        line, found = self._line_now(), self._text[self._at : self._at + 30].partition("\n")[0]
        if not found:
            line -= self._text.endswith("\n")  # no line starts after the last break
            return Broken(line, "not valid JSON: it ends too soon; is it cut short?")
        column = self._at - self._line_start + 1
        return Broken(
            line, f"not valid JSON at column {column}: expected {expected}, not {found!r}"
        )

    def _fill(self, values: Array, depth: int) -> None:
        """Up to the closing bracket, or at depth 0 to the end."""
        while mark := self._next(_BETWEEN_VALUES):
            if mark == "]" and depth:
                self._at += 1
                return
            line = self._line_now()
            if mark in "]}":
                self._append(values, self._broken("a value"))
                self._at += 1
            else:
                self._append(values, self._value(depth), line)
            if isinstance(values[-1], Broken):
                self._pass(_UP_TO_A_BRACKET)
        if depth:
            self._append(values, self._broken("]"))

    def _value(self, depth: int) -> Any:
        text, start = self._text, self._at
        if depth >= limits.NESTING:
            raise _GiveUp(f"the JSON is nested more than {limits.NESTING} deep, which is the limit")
        if text.startswith("{", start):
            flat = _FLAT_OBJECT.match(text, start)
            if (
                flat
                and depth
                and _SURELY_A_RECORD.search(text, start, flat.end())
                and plain_members(flat[0])
            ):
                record, self._at = Unopened(flat[0], self._line_now()), flat.end()
                return record
            return self.object(depth)
        if match := (_FLAT_ARRAY if text.startswith("[", start) else _SCALAR).match(text, start):
            try:
                value = decode(match[0])
            except ValueError:
                pass
            else:
                self._at = match.end()
                return value
        if not text.startswith("[", start):
            fault = self._broken("a JSON value")
            self._pass(_SCALAR)
            return fault
        values, self._at = Array(), start + 1
        values.lines = []
        # Rows of squares with a comma too many may have lost one, so only records are forgiven.
        fault = self._broken("an array with one comma between its values")
        self._fill(values, depth + 1)
        if match and not any(isinstance(each, Broken) for each in values):
            self._append(values, fault, fault.line)
        return values

    def object(self, depth: int) -> Object:
        members, start = Object(), self._at
        members.line = self._line_now()
        flat = _FLAT_OBJECT.match(self._text, start)
        if flat and (plain := plain_members(flat[0])) is not None:
            members.update(plain)
            self._at = flat.end()
        else:
            self._at += 1
            self._members(members, depth + 1)
        members.length = self._at - start
        return members

    def _members(self, members: Object, depth: int) -> None:
        while (mark := self._next()) != "}":
            key = _KEY.match(self._text, self._at)
            if not (key and parses(key[1])):
                fault = members.fault or self._broken("a key in double quotes, and a colon")
                members.fault = fault
                if mark in ("", "{"):  # its brace was lost, and the next record starts here
                    if fault.line != members.line:
                        unclosed = f"a {{ on line {members.line} isn't closed"
                        members.fault = Broken(fault.line, f"{fault.problem} ({unclosed})")
                    return
                self._at = key.end() if key else self._at
                self._pass(_UP_TO_A_MEMBER)
                continue
            self._at, name = key.end(), decode(key[1])
            self._next()
            value = self._value(depth)
            if isinstance(value, Broken):
                members.fault = members.fault or value
            elif name not in members:
                members[name] = value
            elif value != members[name]:
                members.repeated = (
                    members.repeated
                    if name in members.repeated[:20]
                    else (*members.repeated[:19], name)
                )
                members[f"{name}#{len(members) + 1}"] = value
            if self._next() == ",":
                self._at += 1
            elif self._next() != "}":
                members.fault = members.fault or self._broken("a comma or }")
        self._at += 1
