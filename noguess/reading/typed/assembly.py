"""How the grids of a text or a sheet make up boards and deals. Every grid goes into a record."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..fields.cells import BLANKS, ROUNDED_NUMBER, as_count
from ..model import Around, Fields, GameName, Item, Notice, RawRecord, Reading
from .blocks import Block, grids_in

_AFTER_A_BOARD = ("solution", "entries")
_ROWS_IN_A_DEAL = 3
"""A line with this many rows' worth of squares is a deal by itself."""


def records_in(parts: Iterable[Block | Item], reading: Reading) -> list[Item]:
    """In the order of their lines."""
    items: list[Item] = []
    blocks = deque[Block]()
    for part in parts:
        (blocks.append if isinstance(part, Block) else items.append)(part)  # type: ignore[arg-type]
    typed: list[Block] = []
    while blocks:
        if (block := blocks.popleft()).drawn_mats is None:
            typed.append(block)
        else:
            items += [*_typed_records(typed, reading), _drawn_record(block, blocks)]
            typed = []
    return sorted([*items, *_typed_records(typed, reading)], key=lambda item: item.line)


def _typed_records(blocks: list[Block], reading: Reading) -> Iterator[Item]:
    grids = [grid for block in blocks for grid in grids_in(block)]
    if are_boards(grids, reading):
        yield from boards_in(grids, reading.needs_givens)
        return
    if reading.game is None and any(
        2 < len(grid.rows) == len(grid.rows[0]) and "adds_left" not in grid.fields for grid in grids
    ):
        yield Notice(0, "a square grid with no mats is read as Pairs; --game settles it")
    yield from deals_in(blocks, reading)


def are_boards(grids: list[Block], reading: Reading) -> bool:
    if reading.game is GameName.TATAMI or (len(grids) > 1 and any(grid.is_room for grid in grids)):
        return True
    # A fresh deal can look like mats by chance.
    labelled = any(grid.is_mats for grid in grids) and not all(grid.is_full for grid in grids)
    sized = any(grid.size and len(grid.rows) > grid.size[0] for grid in grids)
    return reading.game is None and (sized or (labelled and len(grids) > 1))


def boards_in(grids: list[Block], needs_givens: bool = True) -> Iterator[RawRecord]:
    """Givens and mats in either order, then perhaps a solution or a player's entries."""
    rest = deque(grids)
    while rest:
        first = rest.popleft()
        if not rest or first.is_mats == rest[0].is_mats or rest[0].starts_anew(first.fields):
            lone = RawRecord(first.line, first.fields, first.problem or _lone(first))
            yield _board(first, {"mats": first}) if first.is_mats and not needs_givens else lone
            continue
        second = rest.popleft()
        mats, givens = (first, second) if first.is_mats else (second, first)
        used = {"mats": mats, "givens": givens}
        while rest and (role := _role(rest, first)) and role not in used:
            used[role] = rest.popleft()
        yield _board(first, used)


def _role(following: deque[Block], first: Block) -> str | None:
    grid = following[0]
    if grid.role or grid.starts_anew(first.fields):
        return grid.role if grid.role in _AFTER_A_BOARD else None
    opens_next_board = not first.is_mats and len(following) > 1 and following[1].is_mats
    return "solution" if grid.is_full and not (grid.is_mats or opens_next_board) else None


def _drawn_record(drawing: Block, following: deque[Block]) -> RawRecord:
    mats = drawing.drawn_mats or []
    if drawing.problem or len({label for row in mats for label in row}) == sum(map(len, mats)):
        # With a box for each square, it is a deal.
        return RawRecord(
            drawing.line,
            drawing.fields | {"rows": drawing.rows} if mats else drawing.fields,
            drawing.problem or drawing.size_fault,
        )
    used = {"givens": drawing, "mats": Block(drawing.line, mats)}
    while following and not (grid := following[0]).starts_anew(drawing.fields):
        solves_it = grid.drawn_mats == mats and grid.is_full and not drawing.is_full
        role = grid.role or ("solution" if solves_it else None)
        if role not in _AFTER_A_BOARD or role in used or (grid.drawn_mats not in (None, mats)):
            break
        used[role] = following.popleft()
    return _board(drawing, used)


def _board(first: Block, grids: dict[str, Block]) -> RawRecord:
    members: Fields = {role: grid.rows for role, grid in grids.items()}
    faults = [grid.problem or grid.size_fault for grid in grids.values()]
    for grid in grids.values():
        for key, value in grid.fields.items():
            if members.setdefault(key, value) != value:
                faults.append(f"the board's {key} is given twice")
    size = Around({"size": first.size_in_title} if first.size_in_title else {})
    return RawRecord(first.line - bool(first.size), members, next(filter(None, faults), None), size)


def _lone(grid: Block) -> str:
    if grid.size and len(grid.rows) != grid.size[0]:
        rows = f"{grid.size[0]} rows of givens and {grid.size[0]} of mats"
        return f"the size line calls for {rows}, not {len(grid.rows)} in all"
    has, lacks = ("mats", "givens") if grid.is_mats else ("numbers", "mats")
    return f"this grid of {has} has no grid of {lacks} above or below it"


def deals_in(blocks: list[Block], reading: Reading) -> Iterator[Item]:
    blocks, notice = _rejoined(blocks, reading)
    yield from [notice] if notice else ()
    marks = BLANKS | reading.cleared_marks | reading.absent_marks
    for block in blocks:
        columns = as_count(block.fields.get("width")) or reading.rules.columns
        # Digits may be grouped or run together, but beside single digits a 10 is a slip.
        rows = [
            row
            if len(row) == columns
            else [mark for cell in row for mark in ([cell] if cell.strip() in marks else cell)]
            for row in block.rows
        ]
        is_one_line = len(rows) == 1 and len(rows[0]) > columns
        if rounded := next(filter(ROUNDED_NUMBER.fullmatch, map("".join, rows)), None):
            yield RawRecord(block.line, block.fields | {"rows": rounded})
        elif not block.size and (
            is_one_line or all(len(row) >= _fewest_in_a_line(reading) * columns for row in rows)
        ):
            yield from _deal_lines(block, rows, reading)
        else:
            size = {"size": block.size} if block.size else {}
            yield RawRecord(block.line, block.fields | {"rows": rows} | size, block.problem)


def _fewest_in_a_line(reading: Reading) -> int:
    return max(min(reading.rules.rows - 1, _ROWS_IN_A_DEAL), 2)


def _deal_lines(block: Block, lines: list[list[str]], reading: Reading) -> Iterator[Item]:
    rules = reading.rules
    for line, cells in enumerate(lines, block.line):
        if len(cells) != rules.rows * rules.columns and not (
            reading.width_is_set or "width" in block.fields
        ):
            text = f"a line of {len(cells)} squares is read as a deal in rows of {rules.columns}"
            yield Notice(line, f"{text}; --columns settles it")
        is_run = all(len(cell) == 1 for cell in cells) or set(cells) <= {"", *"123456789"}
        yield RawRecord(
            line,
            block.fields | {"rows": "".join(cell or "." for cell in cells) if is_run else cells},
        )


def _rejoined(blocks: list[Block], reading: Reading) -> tuple[list[Block], Notice | None]:
    """A blank line parts two deals, unless the pieces only make sense as one."""
    rules = reading.rules
    short = [
        len(block.rows) < rules.rows and len(block.rows[0]) <= rules.columns for block in blocks
    ]
    titled = [bool(block.fields or block.size) for block in blocks[1:]]
    if not any(short) or all(titled):
        return blocks, None
    rows = [row for block in blocks for row in block.rows]
    one_deal = len(rows) == rules.rows or all(len(block.rows) == 1 for block in blocks)
    if one_deal and all(short) and not any(titled[:-1]) and not blocks[-1].starts_anew({}):
        whole = replace(blocks[0], rows=rows, fields=blocks[-1].fields | blocks[0].fields)
        return [whole], Notice(
            0, "the blank lines are read as spacing in one deal; a title would part two"
        )
    return blocks, Notice(
        0, f"each blank line is read as the end of a deal, which makes {len(blocks)}"
    )
