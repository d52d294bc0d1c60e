"""What each line of a typed file is. Every line becomes a part, or is set aside."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..fields.cells import OR_STOP, split_cells
from ..fields.leftovers import is_grid, set_aside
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
_PACKED_GRID = re.compile(rf"[^\s/]{{2,}}+(?:/[^\s/]++{OR_STOP})++")
_A_DEAL = re.compile(r"[-0-9._xX]{12,}+")
_NOTE = re.compile(r"(?<!\s)\s++((#|//)\s.*|\([^()]*+\)\s*+)$")
_ADDRESS = re.compile(r"\s*+https?://\S++\s*+")
_TWO_WORDS = re.compile(r"[^\W\d_xX][a-z]{2,}+ (\w[a-z]*+|[0-9]++)")
_NUMBERING = re.compile(r"\s*+[0-9]{1,3}[.)]?\s*+")
_PLAIN_WORD = re.compile(r"[^\W\d_][a-z]+\W?")
_PROSE = re.compile(
    r"\b[a-z]?[aeiou](?![aeiou]{2})[a-z]{1,9},? [a-z]{2,12}\b|[<>=]\S|\w\(|[a-z]{3}: "
)
_CAPITALISED = re.compile(r"[^\W\d_a-z][a-z]{2,}+[-_]?[0-9]*+")
_MARKS_OF_GIVENS = set("ABCDEFGHIabcdefghixX")
_LONGEST_WORD = 24
_LOOK_AHEAD = 9
_A_LONG_DEAL = 27
_NO_DEAL = re.compile(r"seed|hash|time|date|url|source|file|path", re.I)


class RowLine(NamedTuple):
    line: int
    text: str


class _Around(NamedTuple):
    row_above: str
    following: list[str]
    blank_marks: set[str]
    in_deal: bool

    @property
    def below(self) -> str:
        return "".join(self.following[:1])

    @property
    def may_have_size(self) -> bool:
        """Two digits with no grid after them are a very small deal."""
        text = "".join(self.following).strip()
        is_far = not text and len(self.following) == _LOOK_AHEAD
        return not self.in_deal and (is_far or bool(text and text[:3].lower() != "id:"))


def cells_of(line: str) -> list[str]:
    between_bars = [cell.strip() for cell in line.strip().split("|")]
    if len(between_bars) > 4 and not between_bars[0] and max(map(len, between_bars)) <= 2:
        return between_bars[1:-1]
    return split_cells(line.replace("|", " "))


def classified(numbered: list[tuple[int, str]]) -> Iterator[Part | RowLine]:
    lines = [text.strip("\ufeff\x1a") for _, text in numbered]
    # A run of dashes is a row only in a file whose blanks are dashes.
    blank_marks = {mark for line in lines if line and _is_numbers(line) for mark in line}
    above, in_deal, index = "", False, 0
    while index < len(lines):
        number, line = numbered[index][0], lines[index]
        if drawing := drawing_at(lines, index, number):
            yield drawing.block
            yield from set_aside(number, drawing.margins, "drawing's margin")
            above, index = "", index + drawing.length
            continue
        index += 1
        around = _Around(above, lines[index : index + _LOOK_AHEAD], blank_marks, in_deal)
        if is_comment(line) and not _fits_as_row(line, above, around.below):
            yield from set_aside(number, line, "comment")
        elif not _is_trimming(lines, index - 1):
            parts = list(_parts(number, line, around)) if line.strip() else [Gap()]
            above = parts[-1].text if isinstance(parts[-1], RowLine) else ""
            in_deal = _in_deal(parts[0], in_deal)
            yield from parts


def _is_trimming(lines: list[str], index: int) -> bool:
    """The ruler of a Markdown table, or the column numbers over a drawing."""
    is_numbering = _numbers_columns(lines[index]) and drawing_at(lines, index + 1, 0)
    return bool(is_numbering or _TABLE_RULER.fullmatch(lines[index]))


def _in_deal(part: Part | RowLine, was: bool) -> bool:
    """Only a deal has adds left, and it goes on until the next id."""
    if not (isinstance(part, Heading) and is_setting(part.text)):
        return was
    return "adds_left" in part.fields or (was and "id" not in part.fields)


def _parts(number: int, line: str, around: _Around) -> Iterator[Part | RowLine]:
    if is_surely_heading(line) or _ADDRESS.fullmatch(line):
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
    deals = [word for word in words if len(word) >= _A_LONG_DEAL and _A_DEAL.fullmatch(word)]
    if len(deals) == 1 and has_words(words[-1]) and "/" not in line:  # the label may go on after it
        words.append(words.pop(words.index(deals[0])))
    start = len(words)
    while start and (
        _PACKED_GRID.fullmatch(words[start - 1]) or _A_DEAL.fullmatch(words[start - 1])
    ):
        start -= 1
    label, grids = " ".join(words[:start]), words[start:]
    if not label:
        return "", grids if all(map(_PACKED_GRID.fullmatch, grids)) else []
    return (label, grids) if grids and _labels_grids(label, grids) else ("", [])


def _labels_grids(label: str, grids: list[str]) -> bool:
    """Any word may head a whole puzzle, but a short one needs a label that ends in a colon."""
    if label.endswith(":") and has_words(label) and not _NO_DEAL.search(label):
        return any(map(is_grid, grids)) or all(map(_A_DEAL.fullmatch, grids))
    is_label = has_words(label) or (len(label) <= 6 and " " not in label)
    return is_label and len("".join(grids)) >= 18 and all(map(is_grid, grids))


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
    if line.strip() == "* * *" and not around.row_above and not around.below.strip():
        return True
    if ruler := _RULER.fullmatch(line):
        return not (ruler[1] in around.blank_marks and len(cells_of(line)) in _widths(around))
    return not cells_of(line) or bool(_NO_SQUARES.fullmatch(line))


def _size(line: str, around: _Around) -> re.Match[str] | None:
    match = _SIZE.fullmatch(line)
    if not match or min(int(match[1]), int(match[2])) < 2 or not around.may_have_size:
        return None
    width_below = _widths(around)[0]
    fits = int(match[2]) == width_below
    if width_below == len(line.split()):  # it may be a row of a very narrow room
        return match if fits and not around.row_above and not match[3] else None
    # Under other rows it may be a deal's short last row.
    return match if fits or not (around.row_above or match[3]) else None


def _is_title(line: str, around: _Around) -> bool:
    """A line of words, unless it fits the grid around it, as a row of mats does."""
    if not has_words(line):
        is_numbering = not around.row_above and _NUMBERING.fullmatch(line)
        return bool(is_numbering and _widths(around)[0] > len(cells_of(line)) + 1)
    if is_mostly_squares(line):
        return False
    if _PROSE.search(line) or _is_no_row_of_mats(line, around):
        return True
    return (_is_phrase if line.split()[1:] else _is_word)(line.strip(), around)


def _is_no_row_of_mats(line: str, around: _Around) -> bool:
    """A mat has two squares or more, so each label is the same as one beside, above or below it."""
    cells, above, below = map(cells_of, (line, around.row_above, around.below))
    words = [word for word in line.split() if word.isalpha() and set(word) - _MARKS_OF_GIVENS]
    if sum(len(word) > 1 for word in words) < min(len(line.split()), 2):
        return False
    joined = sum(
        cell in (*cells[max(index - 1, 0) : index], *cells[index + 1 : index + 2])
        or cell in (*above[index : index + 1], *below[index : index + 1])
        for index, cell in enumerate(cells)
    )
    return joined < len(cells) if " " in line.strip() else 2 * joined < len(cells)


def _is_phrase(line: str, around: _Around) -> bool:
    is_prose = any(map(_PLAIN_WORD.fullmatch, line.split()))
    if len(cells_of(line)) not in _widths(around):
        return is_prose or not around.row_above
    has_words_below = has_words(around.below) and not is_surely_heading(around.below)
    is_alone = is_prose and not has_words_below and not has_words(around.row_above)
    return is_alone or bool(_TWO_WORDS.fullmatch(line))


def _is_word(word: str, around: _Around) -> bool:
    width, widths = len(cells_of(word)), _widths(around)
    if _CAPITALISED.fullmatch(word) and not re.search(r"(.)\1\1", word):
        return not around.row_above or width not in widths
    is_letters = len(word) < 2 * sum(map(str.isalpha, word)) and len(word) <= _LONGEST_WORD
    is_like_next = has_words(around.below) and abs(width - widths[0]) < 2
    return is_letters and not around.row_above and not is_like_next
