"""Keyword blocks, as in Otto Janko's collection: `size 6`, then `problem`, `areas`, `solution`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..cells import split_cells
from ..leftovers import could_be_puzzle, set_aside
from ..model import Fields, Item, RawRecord
from ..names import GRID_KEYS, SIZE_KEYS, Rank, key_of
from .headings import Heading, is_comment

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
            line = next((at for at, own in self.unused if could_be_puzzle(own)), self.unused[0][0])
            yield from set_aside(line, text, "text outside the blocks")


def from_keywords(text: str) -> Iterator[Item]:
    puzzle, section = _Puzzle(1), ""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or is_comment(line):
            yield from set_aside(number, line, "comment")
            continue
        word = match[1].lower() if (match := _SECTION.fullmatch(line)) else ""
        is_grid = key_of(word, Rank.SYNONYM) in GRID_KEYS
        said = {} if word else _said(number, line)
        is_next = (
            word in puzzle.members
            if is_grid
            else word in _STARTS or puzzle.members.keys() & said.keys()
        )
        if is_next and (puzzle.has_grids or word in _STARTS):
            yield from puzzle.items()
            puzzle = _Puzzle(number)
        if is_grid or word in (*_STARTS, *_ENDS, "moves"):
            section = word
            puzzle.members |= {word: []} if is_grid else {}
        elif isinstance(rows := puzzle.members.get(section), list) and _is_row(line, rows):
            rows.append(split_cells(line))
        else:
            section = "moves" if section == "moves" else ""
            puzzle.members |= said
            if not (_PROPERTY.fullmatch(line) and said) or could_be_puzzle(line):
                puzzle.unused.append((number, "" if section and _are_moves(line) else line))
        if word in _ENDS:
            yield from puzzle.items()
            puzzle = _Puzzle(number + 1)
    yield from puzzle.items()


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
    return line.endswith(";") and "/" not in line
