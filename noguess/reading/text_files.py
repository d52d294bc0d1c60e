"""Typed grids and drawings, with titles, comments and size lines among them."""

import re
from collections.abc import Iterator
from typing import Any

from .blocks import Block, boards_in, grids_in, records_in
from .cells import shown, split_cells
from .drawings import drawing_length, read_drawing, starts_drawing
from .headings import has_words, heading_fields, is_comment, is_surely_heading
from .model import Found, Reading

_SIZE = re.compile(r"\s*([0-9]{1,2})(?:\s+|\s*[xX×]\s*)([0-9]{1,2})(\s+[2-9])?\s*")
_RULER = re.compile(r"\s*(={3,}|~{3,}|-{3,5}|-{31,}|\|[-:| ]*---[-:| ]*)\s*")
_PACKED_GRID = re.compile(r"[^\s/]{2,}(/[^\s/]+)+")


def from_text(text: str, source: str, reading: Reading) -> Iterator[Found]:
    blocks: list[Block] = []
    for part in _parts(text.split("\n")):
        if isinstance(part, Block):
            blocks.append(part)
        else:
            yield from records_in(blocks, source, reading)
            yield part
            blocks = []
    yield from records_in(blocks, source, reading)


def from_problem(problem: Any, solution: Any) -> dict[str, Any]:
    """The fields of a board in puzzlekit's data set, whose grids are texts under a size line."""
    if not isinstance(problem, str):
        raise ValueError(f"problem: expected a text, not {shown(problem)}")
    blocks = [part for part in _parts(problem.split("\n")) if isinstance(part, Block)]
    boards = list(boards_in([grid for block in blocks for grid in grids_in(block)]))
    if len(boards) != 1 or boards[0].problem:
        fault = boards[0].problem if boards else None
        raise ValueError(f"problem: {fault or 'expected a size line, the givens and the mats'}")
    if isinstance(solution, str):
        rows = solution.strip().splitlines()
        solution = rows[1:] if len(rows) == len(boards[0].fields["mats"]) + 1 else rows
    return boards[0].fields | {"solution": solution}


def _parts(lines: list[str]) -> Iterator[Block | Found]:
    """The blocks of rows, and the boards that are drawn."""
    heading: dict[str, Any] = {}
    block: Block | None = None
    size: tuple[int, int] | None = None
    at = 0
    while at < len(lines):
        line, following = (
            lines[at].strip("\ufeff\x1a"),
            lines[at + 1] if at + 1 < len(lines) else "",
        )
        at += 1
        drawn = starts_drawing(line, following)
        if is_comment(line) or (line.startswith("|") and _RULER.fullmatch(line)):
            continue
        cells = _cells(line)
        declared = _size_line(line, following, block)
        is_heading = not drawn and _is_heading(line, cells, following, block)
        ruled = _RULER.fullmatch(line) and len(cells) not in (
            len(_cells(following)),
            block and len(block.rows[-1]),
        )
        packed = not is_heading and cells and all(map(_PACKED_GRID.fullmatch, line.split()))
        if block and (drawn or declared or is_heading or ruled or packed or not cells):
            yield block
            block = None
        if drawn:
            length = drawing_length(lines, at - 1)
            yield _drawn(lines[at - 1 : at - 1 + length], at, heading)
            heading, at = {}, at - 1 + length
        elif declared:
            size = declared
        elif is_heading:
            heading |= heading_fields(line)
        elif packed:
            for grid in line.split():
                yield Block(at, [list(row) for row in grid.split("/")], heading)
            heading = {}
        elif cells and not ruled:
            if block is None:
                block, heading, size = Block(at, [], heading, size), {}, None
            block.rows.append(cells)
    if block:
        yield block


def _cells(line: str) -> list[str]:
    return split_cells(re.sub(r"\s+(#|//)\s.*", "", line).replace("|", " "))


def _size_line(line: str, following: str, block: Block | None) -> tuple[int, int] | None:
    if not (match := _SIZE.fullmatch(line)):
        return None
    height, width = int(match[1]), int(match[2])
    if min(height, width) < 2 or (match[3] and len(_cells(following)) != width):
        return None
    if len(_cells(following)) == len(_cells(line)):  # it may be a row of a very narrow room
        return (height, width) if block is None and width == 2 and not match[3] else None
    # Under rows of another width, with nothing after it, it is a deal's short last row.
    return None if block and len(_cells(following)) != width else (height, width)


def _is_heading(line: str, cells: list[str], following: str, block: Block | None) -> bool:
    """A line of words, unless it fits the grid around it, as a row of mats does."""
    if is_surely_heading(line):
        return True
    if not has_words(line) or all(map(_PACKED_GRID.fullmatch, line.split())):
        return False
    words = line.split()
    around = [len(_cells(following)), *([len(block.rows[-1])] if block else [])]
    if len(words) > 1:
        is_prose = any(re.fullmatch(r"[^\W\d_][a-z]+\W?", word) for word in words)
        if len(cells) not in around:
            return is_prose or block is None
        return (
            is_prose
            and not has_words(following)
            and not (block and has_words(" ".join(block.rows[-1])))
        )
    if re.fullmatch(r"[^\W\d_a-z][a-z]{2,}[-_]?[0-9]*", words[0]) and not re.search(
        r"(.)\1\1", words[0]
    ):
        return block is None or len(cells) not in around
    mostly_letters = 2 * sum(map(str.isalpha, words[0])) > len(words[0])
    return (
        block is None
        and mostly_letters
        and not (has_words(following) and abs(len(cells) - around[0]) < 2)
    )


def _drawn(lines: list[str], line: int, heading: dict[str, Any]) -> Found:
    try:
        mats, givens = read_drawing(lines)
    except ValueError as error:
        return Found(line, heading, str(error))
    return Found(line, heading | {"mats": mats, "givens": givens})
