"""Keyword blocks, as in Otto Janko's collection: `size 6`, then `problem`, `areas`, `solution`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..fields.cells import split_cells
from ..fields.leftovers import could_be_puzzle, set_aside, surely_holds_board
from ..fields.names import GRID_KEYS, SIZE_KEYS, Rank, key_of
from ..model import Fields, Item, RawRecord
from .headings import Heading, is_comment
from .parts import said_twice

_SECTION = re.compile(r"\[?([A-Za-z]{3,20})\]?:?")
_PROPERTY = re.compile(r"([a-z]{2,20})(?:\s*+[=:]\s*+|\s++)(\S.*)")
_WORD = re.compile(r"[^\W\d_]{3}")
_STARTS, _ENDS = ("begin", "setup"), ("end",)


def has_keywords(text: str) -> bool:
    return all(
        re.search(rf"^[ \t]{{0,40}}\[?{word}\]?[ \t]*+$", text, re.M | re.I)
        for word in ("problem", "areas")
    )


@dataclass
class _Puzzle:
    line: int
    members: Fields = field(default_factory=dict)
    unused: list[tuple[int, str]] = field(default_factory=list)
    section: str = ""

    def ends_before(self, word: str, said: Fields) -> bool:
        if self.section in _ENDS or word in _STARTS:
            return True
        keys = {word} if _heads_a_grid(word) else said.keys()
        return not self.members.keys().isdisjoint(keys) and self.has_grids

    def take(self, number: int, line: str, word: str, said: Fields) -> None:
        rows = self.members.get(self.section)
        if _heads_a_grid(word):
            self.section, self.members[word] = word, []
        elif word in (*_STARTS, *_ENDS, "moves"):
            self.section = word
        elif isinstance(rows, list) and _is_row(line, rows):
            rows.append(split_cells(line))
        elif not (self.section == "moves" and _are_moves(line)):
            self.section = ""
            self.members |= said
            if not (said and _PROPERTY.fullmatch(line)) or could_be_puzzle(line):
                self.unused.append((number, line))

    @property
    def has_grids(self) -> bool:
        return any(isinstance(value, list) for value in self.members.values())

    def items(self) -> Iterator[Item]:
        if self.has_grids:
            yield RawRecord(self.line, self.members)
        else:
            self.unused += [(self.line, value) for value in self.members.values()]
        if self.unused:
            text = "\n".join(text for _, text in self.unused)
            line = next(
                (number for number, unused in self.unused if could_be_puzzle(unused)),
                self.unused[0][0],
            )
            yield from set_aside(line, text, "text outside the blocks")


def from_keywords(text: str) -> Iterator[Item]:
    puzzle = _Puzzle(1)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or is_comment(line):
            yield from set_aside(number, line, "comment")
            continue
        word = match[1].lower() if (match := _SECTION.fullmatch(line)) else ""
        said = {} if word else _said(number, line)
        if puzzle.ends_before(word, said):
            yield from puzzle.items()
            puzzle = _Puzzle(number)
        yield from said_twice(number, puzzle.members, said)
        puzzle.take(number, line, word, said)
    yield from puzzle.items()


def _heads_a_grid(word: str) -> bool:
    return key_of(word, Rank.SYNONYM) in GRID_KEYS


def _said(number: int, line: str) -> Fields:
    match = _PROPERTY.fullmatch(line)
    if not match or _is_row(line, []):
        return {} if line.startswith("<") else Heading(number, line).fields
    key = key_of(match[1], Rank.SYNONYM)
    return {} if key in GRID_KEYS and key != "rows" else {match[1]: match[2]}


def _is_row(line: str, rows: list[list[str]]) -> bool:
    words = line.split()
    if len(words) > 1:
        return not any(map(_WORD.search, words)) and key_of(words[0]) not in ("id", *SIZE_KEYS)
    fits = len(line) == len(rows[0]) if rows else not line.startswith("<")
    return fits or not _WORD.search(line)


def _are_moves(line: str) -> bool:
    return line.endswith(";") and not surely_holds_board(line)
