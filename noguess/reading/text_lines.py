"""What each line of a typed file is: a row of squares, a heading, a size, a drawing or a break."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from .cells import split_cells
from .drawings import drawing_length, starts_drawing
from .headings import has_words, is_comment, is_mostly_squares, is_surely_heading

SIZE = re.compile(r"\s*([0-9]{1,2})(?:\s+|\s*[xX×]\s*)([0-9]{1,2})(\s+[2-9])?\s*")
_RULER = re.compile(r"\s*([-=~*_])\1{2,}\s*")
_TABLE_RULER = re.compile(r"\|[-:| ]*---[-:| ]*")
_PACKED_GRID = re.compile(r"[^\s/]{2,}(/[^\s/]+)+")
_LABELLED = re.compile(r"([^\W\d_][^:]{0,60}:)\s*(\S+/\S+|[-0-9._xX]{12,})\s*")
_NOTE = re.compile(r"\s+((#|//)\s.*|\([^()]*\)\s*)$")
_NUMBERING = re.compile(r"\s*[0-9]{1,3}[.)]?\s*")
_PLAIN_WORD = re.compile(r"[^\W\d_][a-z]+\W?")
_CAPITALISED = re.compile(r"[^\W\d_a-z][a-z]{2,}[-_]?[0-9]*")
_LONGEST_WORD = 24


class Kind(Enum):
    ROW = auto()
    PACKED = auto()  # a whole grid, with slashes between its rows
    HEADING = auto()
    SIZE = auto()
    DRAWING = auto()
    BREAK = auto()


class TextLine(NamedTuple):
    kind: Kind
    number: int
    text: str


def cells_of(line: str) -> list[str]:
    between_bars = [cell.strip() for cell in line.strip().split("|")]
    if len(between_bars) > 4 and not between_bars[0] and max(map(len, between_bars)) <= 2:
        return between_bars[1:-1]
    return split_cells(line.replace("|", " "))


def classified(lines: list[str]) -> Iterator[TextLine]:
    # A run of dashes is a row only in a file whose blanks are dashes.
    blanks = {mark for line in lines if not has_words(line) and _has_numbers(line) for mark in line}
    above, at = "", 0
    while at < len(lines):
        line, at = lines[at].strip("\ufeff\x1a"), at + 1
        below = lines[at] if at < len(lines) else ""
        if starts_drawing(line, below):
            length = drawing_length(lines, at - 1)
            yield TextLine(Kind.DRAWING, at, "\n".join(lines[at - 1 : at - 1 + length]))
            above, at = "", at - 1 + length
            continue
        if at + 1 < len(lines) and starts_drawing(below, lines[at + 1]) and _numbers_columns(line):
            continue
        if _TABLE_RULER.fullmatch(line) or (
            is_comment(line) and not _fits_as_row(line, above, below)
        ):
            continue
        if (labelled := _LABELLED.fullmatch(line.strip())) and not is_surely_heading(line):
            yield TextLine(Kind.HEADING, at, labelled[1])
            line, above = labelled[2], ""
        kind = _kind(line, above, below, blanks)
        above = _NOTE.sub("", line) if kind is Kind.ROW else ""
        yield TextLine(kind, at, above or line)


def _has_numbers(line: str) -> bool:
    return any(map(str.isdigit, line)) and not is_surely_heading(line)


def _numbers_columns(line: str) -> bool:
    words = line.lower().replace("c", "").split()
    return len(words) > 1 and words == [str(number + 1) for number in range(len(words))]


def _fits_as_row(comment: str, above: str, below: str) -> bool:
    words = comment.split()
    return (
        len(words) > 2
        and max(map(len, words)) == 1
        and len(words) in (len(above.split()), len(below.split()))
    )


def _kind(line: str, above: str, below: str, blanks: set[str]) -> Kind:
    if is_surely_heading(line):
        return Kind.HEADING
    line = _NOTE.sub("", line)
    width, around = len(cells_of(line)), [len(cells_of(each)) for each in (below, above)]
    if not width:
        return Kind.BREAK
    if (ruler := _RULER.fullmatch(line)) and not (ruler[1] in blanks and width in around):
        return Kind.BREAK
    if all(map(_PACKED_GRID.fullmatch, line.split())):
        return Kind.PACKED
    if _is_size(line, bool(above), around[0]):
        return Kind.SIZE
    if not above and _NUMBERING.fullmatch(line) and around[0] > width + 1:
        return Kind.HEADING
    return Kind.HEADING if _is_title(line, width, around, above, below) else Kind.ROW


def _is_size(line: str, under_rows: bool, width_below: int) -> bool:
    if not (match := SIZE.fullmatch(line)) or min(int(match[1]), int(match[2])) < 2:
        return False
    fits = int(match[2]) == width_below
    if width_below == len(line.split()):  # it may be a row of a very narrow room
        return fits and not under_rows and not match[3]
    # Under other rows it may be a deal's short last row.
    return fits or not (under_rows or match[3])


def _is_title(line: str, width: int, around: list[int], above: str, below: str) -> bool:
    """A line of words, unless it fits the grid around it, as a row of mats does."""
    if not has_words(line) or is_mostly_squares(line):
        return False
    first, *more = line.split()
    if more:
        is_prose = any(map(_PLAIN_WORD.fullmatch, (first, *more)))
        if width not in around:
            return is_prose or not above
        return is_prose and not has_words(below) and not has_words(above)
    if _CAPITALISED.fullmatch(first) and not re.search(r"(.)\1\1", first):
        return not above or width not in around
    is_word = len(first) < 2 * sum(map(str.isalpha, first)) and len(first) <= _LONGEST_WORD
    return is_word and not above and not (has_words(below) and abs(width - around[0]) < 2)
