"""What each line of a typed file is. Every line becomes a part, or is set aside."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..cells import split_cells
from ..leftovers import is_grid, set_aside
from .blocks import Block
from .drawings import drawing_at
from .headings import (
    Heading,
    has_words,
    is_comment,
    is_mostly_squares,
    is_setting,
    is_surely_heading,
)
from .parts import Gap, Part, SizeLine

_SIZE = re.compile(r"\s*+([0-9]{1,2})(?:\s*+[xX×]\s*+|\s++)([0-9]{1,2})(?:\s++([2-9]))?\s*+")
_RULER = re.compile(r"\s*+([-=~*_])\1{2,}+\s*+")
_TABLE_RULER = re.compile(r"\|(?=.*---)[-:| ]++")
_NO_SQUARES = re.compile(r"""[\s\[\](){}<>,;:"'`\\]++""")
_PACKED_GRID = re.compile(r"[^\s/]{2,}+(/[^\s/]++)++")
_A_DEAL = re.compile(r"[-0-9._xX]{12,}+")
_NOTE = re.compile(r"(?<!\s)\s++((#|//)\s.*|\([^()]*+\)\s*+)$")
_NUMBERING = re.compile(r"\s*+[0-9]{1,3}[.)]?\s*+")
_PLAIN_WORD = re.compile(r"[^\W\d_][a-z]+\W?")
_PROSE = re.compile(
    r"\b[a-z]?[aeiou](?![aeiou]{2})[a-z]{1,9},? [a-z]{2,12}\b|[<>=]\S|\w\(|[a-z]{3}: "
)
_CAPITALISED = re.compile(r"[^\W\d_a-z][a-z]{2,}+[-_]?[0-9]*+")
_LONGEST_WORD = 24


class RowLine(NamedTuple):
    line: int
    text: str


class _Around(NamedTuple):
    row_above: str
    below: str
    blank_marks: set[str]
    may_be_size: bool


def cells_of(line: str) -> list[str]:
    between_bars = [cell.strip() for cell in line.strip().split("|")]
    if len(between_bars) > 4 and not between_bars[0] and max(map(len, between_bars)) <= 2:
        return between_bars[1:-1]
    return split_cells(line.replace("|", " "))


def classified(numbered: list[tuple[int, str]]) -> Iterator[Part | RowLine]:
    lines = [text.strip("\ufeff\x1a") for _, text in numbered]
    # A run of dashes is a row only in a file whose blanks are dashes.
    blank_marks = {mark for line in lines if line and _is_numbers(line) for mark in line}
    last = max((at for at, line in enumerate(lines) if line.strip()), default=0)
    above, in_deal, at = "", False, 0
    while at < len(lines):
        number, line, below = numbered[at][0], lines[at], "".join(lines[at + 1 : at + 2])
        if drawing := drawing_at(lines, at, number):
            yield drawing.block
            yield from set_aside(number, drawing.margins, "drawing's margin")
            above, at = "", at + drawing.length
            continue
        at += 1
        if not line.strip():
            above = ""
            yield Gap()
        elif is_comment(line) and not _fits_as_row(line, above, below):
            yield from set_aside(number, line, "comment")
        elif not (
            _TABLE_RULER.fullmatch(line) or (_numbers_columns(line) and drawing_at(lines, at, 0))
        ):
            following = next((each for each in lines[at : at + 9] if each.strip()), "")
            # Two digits with no grid after them are a very small deal.
            may_be_size = at <= last and not in_deal and not following.lower().startswith("id:")
            around = _Around(above, below, blank_marks, may_be_size)
            above = ""
            for part in _parts(number, line, around):
                above = part.text if isinstance(part, RowLine) else above
                if isinstance(part, Heading) and is_setting(part.text):
                    in_deal = "adds_left" in part.fields or (in_deal and "id" not in part.fields)
                yield part


def _parts(number: int, line: str, around: _Around) -> Iterator[Part | RowLine]:
    if is_surely_heading(line):
        yield Heading(number, line)
        return
    note = _NOTE.search(line)
    bare = line[: note.start()] if note else line
    label, grids = _labelled(bare)
    if not grids and _is_title(bare, around):
        yield Heading(number, line)
        return
    if note:
        yield from set_aside(number, note[1], "note" if note[1][0] == "(" else "comment")
    if grids:
        yield from [Heading(number, label)] if label else ()
        yield from (Block(number, list(map(list, grid.split("/")))) for grid in grids)
    elif _is_ruler(bare, around):
        yield Gap()
    elif size := _size(bare, around):
        yield SizeLine(number, (int(size[1]), int(size[2])), size[3])
    else:
        yield RowLine(number, bare)


def _labelled(line: str) -> tuple[str, list[str]]:
    """A label, if any, and the whole grids that follow it on its line."""
    words = re.sub(r":(?=\S{12})", ": ", line).split()
    start = len(words)
    while start and (
        _PACKED_GRID.fullmatch(words[start - 1]) or _A_DEAL.fullmatch(words[start - 1])
    ):
        start -= 1
    label, grids = " ".join(words[:start]), words[start:]
    if not label:
        return "", grids if all(map(_PACKED_GRID.fullmatch, grids)) else []
    is_label = has_words(label) or (start == 1 and len(label) <= 6 and len("".join(grids)) >= 18)
    is_sure = label.endswith(":") and not re.search(
        r"seed|hash|time|date|url|source|file|path", label, re.I
    )
    are_grids = (
        all(map(is_grid, grids))
        or (is_sure and any(map(is_grid, grids)))
        or (is_sure and all(map(_A_DEAL.fullmatch, grids)))
    )
    return (
        (label, grids)
        if is_label and are_grids and (is_sure or len("".join(grids)) >= 18)
        else ("", [])
    )


def _is_numbers(line: str) -> bool:
    return not has_words(line) and any(map(str.isdigit, line)) and not is_surely_heading(line)


def _numbers_columns(line: str) -> bool:
    words = line.lower().replace("c", "").split()
    return len(words) > 1 and all(word == str(number) for number, word in enumerate(words, 1))


def _fits_as_row(comment: str, above: str, below: str) -> bool:
    words = comment.split()
    return (
        len(words) > 2
        and max(map(len, words)) == 1
        and len(words) in (len(above.split()), len(below.split()))
    )


def _widths(around: _Around) -> tuple[int, int]:
    return len(cells_of(around.below)), len(cells_of(around.row_above))


def _is_ruler(line: str, around: _Around) -> bool:
    if ruler := _RULER.fullmatch(line):
        return not (ruler[1] in around.blank_marks and len(cells_of(line)) in _widths(around))
    return not cells_of(line) or bool(_NO_SQUARES.fullmatch(line))


def _size(line: str, around: _Around) -> re.Match[str] | None:
    match = _SIZE.fullmatch(line)
    if not match or min(int(match[1]), int(match[2])) < 2 or not around.may_be_size:
        return None
    width_below = _widths(around)[0]
    fits = int(match[2]) == width_below
    if width_below == len(line.split()):  # it may be a row of a very narrow room
        return match if fits and not around.row_above and not match[3] else None
    # Under other rows it may be a deal's short last row.
    return match if fits or not (around.row_above or match[3]) else None


def _is_title(line: str, around: _Around) -> bool:
    """A line of words, unless it fits the grid around it, as a row of mats does."""
    above, below = around.row_above, around.below
    if not has_words(line):
        is_numbering = not above and _NUMBERING.fullmatch(line)
        return bool(is_numbering and _widths(around)[0] > len(cells_of(line)) + 1)
    if is_mostly_squares(line):
        return False
    first, *more = line.split()
    width, widths = len(cells_of(line)), _widths(around)
    if _PROSE.search(line):
        return True
    if more:
        is_prose = any(map(_PLAIN_WORD.fullmatch, (first, *more)))
        if width not in widths:
            return is_prose or not above
        return is_prose and not has_words(below) and not has_words(above)
    if _CAPITALISED.fullmatch(first) and not re.search(r"(.)\1\1", first):
        return not above or width not in widths
    is_word = len(first) < 2 * sum(map(str.isalpha, first)) and len(first) <= _LONGEST_WORD
    return is_word and not above and not (has_words(below) and abs(width - widths[0]) < 2)
