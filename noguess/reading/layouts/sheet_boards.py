"""Where a sheet's boards lie. A row of givens may be empty, so the mats show how far they go."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from tatami_logic.model.room import MAX_SIDE

from ..typed.grids import Block, grids_in

_BLANK = "."


@dataclass
class SheetRow:
    """A row of squares has cells, a row of words has text, and an empty row has neither."""

    line: int
    cells: list[str]
    text: str = ""
    is_of_board: bool = False

    def within(self, columns: range) -> list[str]:
        cells = self.cells[columns.start : columns.stop]
        return cells + [""] * (len(columns) - len(cells))

    @property
    def span(self) -> range | None:
        """Where its cells are, if they have no gap among them."""
        filled = [index for index, cell in enumerate(self.cells) if cell]
        is_solid = filled and filled[-1] - filled[0] < len(filled)
        return range(filled[0], filled[-1] + 1) if is_solid else None


def with_boards_marked(rows: list[SheetRow]) -> list[SheetRow]:
    """Return the rows with a dot in each empty square of a board, as typed rows have."""
    # A spreadsheet leaves out the empty rows at the end.
    last_line = rows[-1].line if rows else 0
    rows = [*rows, *(SheetRow(last_line + count, []) for count in range(1, MAX_SIDE + 2))]
    rows = [
        row
        for _, run in groupby(rows, lambda row: bool(row.cells))
        for row in _side_by_side(list(run))
    ]
    rooms = list(_rooms(rows))
    for lines, columns in rooms:
        _mark(rows, lines, columns)
    mats_come_first = bool(rooms) and not any(row.cells for row in rows[: rooms[0][0].start])
    for lines, columns in rooms:
        away = range(lines.stop, len(rows)) if mats_come_first else range(lines.start - 1, -1, -1)
        if givens := _givens(rows, away, len(lines), columns):
            _mark(rows, givens, columns)
            if solution := _solution(rows, max(givens.stop, lines.stop), len(lines), columns):
                _mark(rows, solution, columns)
    return rows


def _mark(rows: list[SheetRow], lines: range, columns: range) -> None:
    for index in lines:
        row = rows[index]
        before = (row.cells + [""] * columns.start)[: columns.start]
        squares = [cell or _BLANK for cell in row.within(columns)]
        rows[index] = replace(
            row, cells=before + squares + row.cells[columns.stop :], is_of_board=True
        )


def _rooms(rows: list[SheetRow]) -> Iterator[tuple[range, range]]:
    """Yield the rows and the columns of each grid of mats that has rows to itself."""
    start = 0
    for span, group in groupby(rows, lambda row: None if row.is_of_board else row.span):
        end = start + len(list(group))
        if span and end - start > 1:
            # A row of givens with no blank may lie right against the mats.
            choices = [range(start, end), range(start + 1, end), range(start, end - 1)]
            grids = {
                lines: Block(0, [rows[index].within(span) for index in lines]) for lines in choices
            }
            whole = grids[choices[0]]
            if rooms := [lines for lines, grid in grids.items() if grid.is_room]:
                yield rooms[0], span
            elif grids_in(whole, False) == [whole] and whole.is_mats(expects_boards=False):
                yield choices[0], span
        start = end


def _givens(rows: list[SheetRow], away: range, height: int, columns: range) -> range | None:
    """Find the rows of a board's givens. `away` leads from its mats towards them."""
    near = list(takewhile(lambda index: not rows[index].is_of_board, away[: 3 * MAX_SIDE]))
    unfilled = list(takewhile(lambda index: not rows[index].cells, near))
    labels = [place for place, index in enumerate(unfilled[:3]) if rows[index].text]
    gaps = (0, 1) if labels and away.step > 0 else (1, 0)
    near = list(
        takewhile(lambda index: not rows[index].text, near[labels[-1] + 1 if labels else 0 :])
    )
    filled = [place for place, index in enumerate(near) if rows[index].cells]
    for place in filled if away.step > 0 else ():
        if place >= height and _solution(rows, near[place], height, columns):
            filled = filled[: filled.index(place)]
            break
    for gap in (*gaps, *filled[:1]):
        if gap + height <= len(near) and all(gap <= place < gap + height for place in filled):
            first, last = sorted((near[gap], near[gap + height - 1]))
            return range(first, last + 1)
    return None


def _solution(rows: list[SheetRow], after: int, height: int, columns: range) -> range | None:
    """Return the next rows that have cells, if they are a grid with no empty square."""
    start = next(
        (index for index in range(after, min(after + MAX_SIDE, len(rows))) if rows[index].cells),
        len(rows),
    )
    following = rows[start : start + height]
    is_solid = len(following) == height and all(
        row.span == columns and not row.is_of_board for row in following
    )
    is_full = is_solid and Block(0, [row.within(columns) for row in following]).is_full
    return range(start, start + height) if is_full else None


def _side_by_side(block: list[SheetRow]) -> list[SheetRow]:
    """Close up a block that has mats beside other grids, with one empty column between each two."""
    if len(block) > MAX_SIDE or not block[0].cells:
        return block
    used = {index for row in block for index, cell in enumerate(row.cells) if cell}
    every_column = range(max(used) + 1)
    is_full = map(all, zip(*(row.within(every_column) for row in block), strict=True))
    for is_filled, run in groupby(zip(every_column, is_full, strict=True), lambda pair: pair[1]):
        indexes = [index for index, _ in run]
        mats = range(indexes[0], indexes[-1] + 1)
        if not (
            is_filled and used - set(mats) and Block(0, [row.within(mats) for row in block]).is_room
        ):
            continue
        pitch = len(mats) + 1
        first = mats.start - pitch if min(used) < mats.start else mats.start
        grids = [range(left, left + len(mats)) for left in range(first, max(used) + 1, pitch)]
        if first >= 0 and all(any(index in grid for grid in grids) for index in used):
            return [
                replace(
                    row,
                    cells=[cell or _BLANK for grid in grids for cell in row.within(grid)],
                    is_of_board=True,
                )
                for row in block
            ]
    return block
