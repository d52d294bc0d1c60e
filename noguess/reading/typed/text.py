"""Typed grids and drawings, with titles, comments and size lines among them."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import dedent
from typing import Any

from pairs_logic.game.rules import MAX_COLUMNS

from ..fields.cells import Cells, shown
from ..model import Fields, Item, RawRecord, Reading
from .assembly import boards_in, records_in
from .blocks import Block, grids_in
from .parts import Part, with_headings
from .text_lines import RowLine, cells_of, classified

_ROW = re.compile(r"[0-9#. ]++")


def from_text(lines: Iterable[tuple[int, str]], reading: Reading) -> Iterator[Item]:
    if "#" in reading.cleared_marks:  # so a row that starts with it is no comment
        lines = (
            (number, text.replace("#", ".") if _ROW.fullmatch(text) else text)
            for number, text in lines
        )
    return iter(records_in(with_headings(parts_of(lines)), reading))


def parts_of(lines: Iterable[tuple[int, str]]) -> Iterator[Part]:
    """Rows that follow one another make a block, though a comment be among them."""
    rows: list[RowLine] = []
    for is_row, run in groupby(
        classified(list(lines)), lambda part: isinstance(part, RowLine | Item)
    ):
        for part in run:
            if isinstance(part, RowLine):
                rows.append(part)
            else:
                yield part
        if is_row and rows:
            yield Block(rows[0].line, _rows([row.text for row in rows]))
            rows = []


def from_problem(problem: Any, solution: Any) -> Fields:
    """The fields of a board in puzzlekit's data set, whose grids are texts under a size line."""
    if not isinstance(problem, str):
        raise ValueError(f"problem: expected a text, not {shown(problem)}")
    parts = list(with_headings(parts_of(enumerate(problem.split("\n"), 1))))
    grids = [grid for part in parts if isinstance(part, Block) for grid in grids_in(part)]
    boards = [*(part for part in parts if isinstance(part, RawRecord)), *boards_in(grids)]
    if len(boards) != 1 or boards[0].problem:
        fault = boards[0].problem if boards else None
        raise ValueError(f"problem: {fault or 'expected a size line, the givens and the mats'}")
    members = boards[0].members
    if isinstance(solution, str):
        rows = solution.strip().splitlines()
        solution = rows[1:] if len(rows) == len(members["mats"]) + 1 else rows
    if solution and members.get("solution"):
        raise ValueError("problem: it holds a solution, and the record has another")
    return members | ({"solution": solution} if solution else {})


def _rows(lines: list[str]) -> Cells:
    """Spaces part the squares, unless they only make sense as blank ones."""
    rows = list(map(cells_of, lines))
    if max(map(len, lines)) > 2 * MAX_COLUMNS:
        return rows
    ragged = len(set(map(len, rows[:-1]))) > 1 and set("".join(lines)) <= set("123456789 ")
    if ragged and any("  " in line.strip() for line in lines):
        return _by_character(lines)
    typed = dedent("\n".join(lines)).split("\n")
    width = max(map(len, typed))
    columns = zip(*(line.ljust(width) for line in typed), strict=True)
    if (
        len(rows) > 1
        and any(" " in line.rstrip() for line in typed)
        and any(len(line) == width and " " not in line for line in typed)
        and not any(set(column) <= {" ", ","} for column in columns)
    ):
        return _by_character(typed)
    return rows


def _by_character(lines: list[str]) -> Cells:
    width = max(map(len, lines))
    return [list(line.ljust(width)) for line in lines[:-1]] + [list(lines[-1])]
