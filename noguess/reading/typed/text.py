"""What each line of a typed file is: a row, part of a drawing, a title, a comment or a gap."""

import re
from collections.abc import Iterable, Iterator
from textwrap import dedent
from typing import NamedTuple

from ..names import Names
from ..values.cells import split_cells
from .assembly import Gap, Part
from .drawings import drawing_at
from .grids import Block, joins
from .titles import DATE, Title, has_row, is_comment, other_title, stated_title, title_of

_SIZE = re.compile(r"\s*+([0-9]{1,2})\s++([0-9]{1,2})\s*+")
_RULER = re.compile(r"\s*+([-=~*_])\1{2,}+\s*+")
_WORD = re.compile(r"[^\W\d_]{2}(?<![xX]{2})")
_SQUARES = re.compile(r"[-0-9._xX*?]++")
_LETTERED = re.compile(r"[-A-I._*? ]++")
_PACKED = re.compile(r"[-\w.*?]{2,}+(?:/[-\w.*?]+)+")
_SHORTEST_RUN = 4
"""Rows of two grids side by side are told from labels of several letters by their length."""
_LEAST_JOINED = 2 / 3


class _Row(NamedTuple):
    line: int
    text: str


def parts_of(numbered: Iterable[tuple[int, str]], names: Names) -> Iterator[Part]:
    """Yield a text's blocks, titles and gaps. A comment among rows doesn't part them."""
    rows: list[_Row] = []
    for part in (*_classified(list(numbered), names), None):
        if isinstance(part, _Row):
            rows.append(part)
            continue
        if rows:
            typed = dedent("\n".join(text for _, text in rows)).split("\n")
            yield Block(rows[0].line, list(map(_cells, typed)), typed)
            rows = []
        if isinstance(part, Block | Title | Gap):
            yield part


def _classified(numbered: list[tuple[int, str]], names: Names) -> Iterator[Part | _Row]:
    """Yield the parts, with the rows of a block one by one."""
    lines = [text for _, text in numbered]
    marks_in_rows = {
        mark
        for line in lines
        if re.search("[1-9]", line) and not _WORD.search(line)
        for mark in line
    }
    index, above = 0, ""
    while index < len(lines):
        number, line = numbered[index]
        if drawing := drawing_at(lines, index, number):
            if has_row(drawing.margins):
                yield other_title(number, drawing.margins, names)
            yield drawing.block
            index, above = index + drawing.length, ""
            continue
        index += 1
        below = lines[index] if index < len(lines) else ""
        if is_comment(line) and not _is_row_with_a_hash(line, above, below, names):
            continue
        parts = _no_row(number, line, above, below, marks_in_rows, names)
        yield from parts
        if not parts:
            yield _Row(number, line)
        above = "" if parts else line


def _is_row_with_a_hash(line: str, above: str, below: str, names: Names) -> bool:
    """Return whether a # is a row's first square: it is declared, or the rows beside it fit."""
    if not line.lstrip().startswith("#") or _WORD.search(line):
        return False
    widths = [len(_cells(row)) for row in (above, below) if not is_comment(row)]
    return "#" in names.reading.cleared_marks or len(_cells(line)) in widths


def _no_row(
    number: int, line: str, above: str, below: str, marks_in_rows: set[str], names: Names
) -> list[Part]:
    """Return what a line is, or nothing if it is a row. `above` is the row over it, if any."""
    if not re.search(r"[\w.*?#-]", line) or _is_ruler(line, above, below, marks_in_rows):
        return [Gap()]
    is_last_row = above and _SQUARES.fullmatch(line.strip())  # though 5x3 looks like a size
    if not is_last_row and (title := stated_title(number, line, names)):
        return [title]
    if (size := _SIZE.fullmatch(line)) and _is_size(size, above, below):
        return [Title(number, {"size": f"{size[1]}x{size[2]}"})]
    if parts := _whole_grids(number, line, names):
        return parts
    return [] if _is_row(line.strip(), above, below) else [other_title(number, line, names)]


def _cells(line: str) -> list[str]:
    cells = split_cells(line)
    are_runs = (
        len(cells) in (2, 3) and len(set(map(len, cells))) == 1 and len(cells[0]) >= _SHORTEST_RUN
    )
    return list("".join(cells)) if are_runs else cells


def _is_ruler(line: str, above: str, below: str, marks_in_rows: set[str]) -> bool:
    """A line of dashes is a row of blanks if it fits the rows beside it, and they use dashes."""
    if not (ruler := _RULER.fullmatch(line)):
        return False
    fits = len(line.strip()) in (len(_cells(above)), len(_cells(below)))
    return not (fits and ruler[1] in marks_in_rows)


def _is_size(size: re.Match[str], above: str, below: str) -> bool:
    """Two numbers over a wider row are its size. Under another row, they must also fit it."""
    width = len(_cells(below))
    if not below.strip() or width <= 2:
        return not above and max(int(size[1]), int(size[2])) > 9
    return not above or width % max(int(size[2]), 1) == 0


def _whole_grids(number: int, line: str, names: Names) -> list[Part]:
    """Return the title and the grids of a line that has whole grids on it, such as AAB/CCB."""
    words = re.findall(r"[^\s,;:]+", line)
    has_label = len(words) > 1 and bool(_WORD.search(line) or "/" in line or len(words) < 4)
    grids = {}
    for word in words:
        if _PACKED.fullmatch(word) and not DATE.fullmatch(word):
            block = Block(number, list(map(list, word.split("/"))))
            is_squares = _SQUARES.fullmatch(word.replace("/", "")) and (
                len(word) > 9 or len(words) == 1
            )
            if is_squares or ".." in word or block.is_room:
                grids[word] = block
        elif (
            has_label
            and len(word) >= names.reading.shortest_whole_deal
            and _SQUARES.fullmatch(word)
        ):
            grids[word] = Block(number, [list(word)])
    label = line
    for word in grids:
        label = label.replace(word, " ")
    blocks = [Block(number, grids[word].rows) for word in words if word in grids]
    return [title_of(number, label, names), *blocks] if blocks else []


def _is_row(text: str, above: str, below: str) -> bool:
    """A line with words is a title, unless its letters are a row's, or it is a row with a slip."""
    if not _WORD.search(text):
        return not DATE.match(text)
    first_word = text.split()[0]
    if _SQUARES.match(text) and not (DATE.match(text) or _RULER.fullmatch(first_word)):
        is_mostly_squares = 2 * len("".join(_SQUARES.findall(text))) > len(text.replace(" ", ""))
        if is_mostly_squares or (above and _SQUARES.fullmatch(first_word)):
            return True
    cells, over, under = map(_cells, (text, above, below))
    if _LETTERED.fullmatch(text) and len(cells) in (len(over), len(under)):
        return True
    over, under = (row if abs(len(row) - len(cells)) < 2 else [] for row in (over, under))
    joined = [
        is_joined
        for cell, is_joined in zip(cells, joins(over, cells, under), strict=True)
        if cell.isalpha()
    ]
    return (
        bool(joined)
        and max(map(len, cells)) < _SHORTEST_RUN
        and sum(joined) >= _LEAST_JOINED * len(joined)
    )
