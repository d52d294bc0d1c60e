"""Typed grids and drawings, with titles, comments and size lines among them."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import dedent
from typing import Any

from .assembly import boards_in, records_in
from .blocks import Block, grids_in
from .cells import Cells, shown
from .drawings import read_drawing
from .headings import heading_fields, is_setting
from .model import RawRecord, Reading
from .text_lines import SIZE, Kind, TextLine, cells_of, classified

_GRIDS = (Kind.ROW, Kind.PACKED, Kind.DRAWING)


def from_text(text: str, source: str, reading: Reading) -> Iterator[RawRecord]:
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


def _parts(lines: list[str]) -> list[Block | RawRecord]:
    """The blocks of rows and the drawings, each with what its headings say."""
    parts: list[Block | RawRecord] = []
    heading: dict[str, Any] = {}
    size = None
    runs = [list(run) for _, run in groupby(classified(lines), lambda line: line.kind)]
    last_grid = max((at for at, run in enumerate(runs) if run[0].kind in _GRIDS), default=0)
    for at, run in enumerate(runs):
        if run[0].kind is Kind.HEADING:
            # Settings belong to the grid above if they hang from it, or if no other follows.
            hangs = (
                at
                and runs[at - 1][0].kind in _GRIDS
                and at + 1 < len(runs)
                and runs[at + 1][0].kind is Kind.BREAK
            )
            for line in run:
                fields = heading_fields(line.text)
                if (
                    parts
                    and (hangs or at > last_grid)
                    and is_setting(line.text)
                    and fields.keys().isdisjoint(parts[-1].fields)
                ):
                    (parts[-1].footer if isinstance(parts[-1], Block) else parts[-1].fields).update(
                        fields
                    )
                else:
                    heading |= fields
        elif run[0].kind is Kind.SIZE and (match := SIZE.match(run[-1].text)):
            size = int(match[1]), int(match[2])
        elif run[0].kind in _GRIDS:
            for line, rows in _grids(run):
                parts.append(
                    Block(line.number, rows, heading, size) if rows else _drawn(line, heading)
                )
                heading, size = {}, None
    return parts


def _grids(run: list[TextLine]) -> Iterator[tuple[TextLine, Cells]]:
    """A drawing comes with no rows."""
    if run[0].kind is Kind.ROW:
        yield run[0], _rows([line.text for line in run])
        return
    for line in run:
        if line.kind is Kind.DRAWING:
            yield line, []
        else:
            yield from ((line, list(map(list, grid.split("/")))) for grid in line.text.split())


def _rows(lines: list[str]) -> Cells:
    """Spaces part the squares, unless they only make sense as blank ones."""
    rows = list(map(cells_of, lines))
    ragged = len(set(map(len, rows[:-1]))) > 1 and set("".join(lines)) <= set("123456789 ")
    if ragged and any("  " in line.strip() for line in lines):
        return [list(line.ljust(max(map(len, lines)))) for line in lines[:-1]] + [list(lines[-1])]
    typed = dedent("\n".join(lines)).split("\n")
    width = max(map(len, typed))
    columns = zip(*(line.ljust(width) for line in typed), strict=True)
    if (
        len(rows) > 1
        and any(" " in line.rstrip() for line in typed)
        and any(len(line) == width and " " not in line for line in typed)
        and not any(set(column) <= {" ", ","} for column in columns)
    ):
        return [list(line.ljust(width)) for line in typed[:-1]] + [list(typed[-1])]
    return rows


def _drawn(drawing: TextLine, heading: dict[str, Any]) -> RawRecord:
    try:
        mats, numbers = read_drawing(drawing.text.split("\n"))
    except ValueError as error:
        return RawRecord(drawing.number, heading, str(error))
    if len({label for row in mats for label in row}) == sum(map(len, mats)):
        return RawRecord(
            drawing.number, heading | {"rows": numbers}
        )  # a box for each square: Pairs
    return RawRecord(drawing.number, heading | {"mats": mats, "givens": numbers})
