"""Keyword blocks, as in Otto Janko's collection: `size 6`, then `problem`, `areas`, `solution`."""

import re
from collections.abc import Iterator

from ..model import Fields
from ..names import Item, Names, unreadable
from ..typed.titles import is_comment
from ..values.cells import shown, split_cells

_SECTION = re.compile(r"\[?([a-z]{3,20})\]?", re.I)
_PROPERTY = re.compile(r"([a-z]{3,20})(?:\s*+=\s*+|\s++)(\S.*)")
_MOVES = re.compile(r"(?:[-+\w,]*+;\s*+)++")
_TAGS = re.compile(r"(?:</?\w++>[\w ]*+)++")
"""Those of the web page that a block may be saved in."""
_GRIDS = ("problem", "areas", "solution")
_SECTIONS = (*_GRIDS, "begin", "setup", "moves", "end")


def has_keywords(text: str) -> bool:
    return all(
        re.search(rf"^[ \t]{{0,40}}\[?{word}\]?[ \t]*+$", text, re.M | re.I)
        for word in ("problem", "areas")
    )


def from_keywords(text: str, names: Names) -> Iterator[Item]:
    """A board ends at `end`, or where one of its keywords comes again."""
    start, section = 1, ""
    members: Fields = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or is_comment(line):
            continue
        heading = _SECTION.fullmatch(line)
        said = None if line.startswith(_SECTIONS) else _PROPERTY.fullmatch(line)
        word = heading[1].lower() if heading and heading[1].lower() in _SECTIONS else None
        key = word or (said[1] if said else None)
        if key in members or key in ("begin", "setup") or section == "end":
            yield from _board(start, members, names)
            start, section, members = number, "", {}
        if word:
            section = word
            members |= {word: []} if word in _GRIDS else {}
        elif said:
            section, members[said[1]] = "", said[2]
        elif section in _GRIDS:
            members[section].append(split_cells(line))
        elif not (_MOVES if section == "moves" else _TAGS).fullmatch(line):
            yield unreadable(number, f"this line is in no section of a board: {shown(line)}")
    yield from _board(start, members, names)


def _board(line: int, members: Fields, names: Names) -> Iterator[Item]:
    members.pop("puzzle", None)  # the name of the game
    if "rows" in members:
        members["height"] = members.pop("rows")
    if members:
        yield names.raw(line, members)
