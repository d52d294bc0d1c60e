"""How the grids of a text or a sheet make up boards and deals."""

from collections.abc import Iterator
from dataclasses import replace

from .blocks import Block, grids_in
from .cells import BLANKS, cut
from .model import GameName, RawRecord, Reading


def records_in(blocks: list[Block], source: str, reading: Reading) -> Iterator[RawRecord]:
    grids = [grid for block in blocks for grid in grids_in(block)]
    rooms = len(grids) > 1 and any(grid.is_room for grid in grids)
    # A fresh deal can look like mats by chance.
    labelled = any(grid.is_mats for grid in grids) and not all(grid.is_full for grid in grids)
    sized = any(grid.size and len(grid.rows) > grid.size[0] for grid in grids)
    if (
        reading.game is GameName.TATAMI
        or rooms
        or (reading.game is None and (sized or (labelled and grids[1:])))
    ):
        return boards_in(grids)
    if reading.game is None and any(2 < len(grid.rows) == len(grid.rows[0]) for grid in grids):
        message = f"{source}: a square grid with no mats is read as Pairs; --game settles it"
        reading.warn_once(message, message)
    return deals_in(blocks, source, reading)


def boards_in(grids: list[Block]) -> Iterator[RawRecord]:
    """Givens and mats in either order, then perhaps a solution or a player's entries."""
    at = 0
    while at < len(grids):
        first, *rest = grids[at : at + 2]
        if not rest or first.is_mats == rest[0].is_mats or _opens_record(rest[0], first):
            yield RawRecord(first.line, first.fields, _lone(first))
            at += 1
            continue
        mats, givens = (first, rest[0]) if first.is_mats else (rest[0], first)
        fields = rest[0].fields | first.fields | {"mats": mats.rows, "givens": givens.rows}
        at += 2
        while (
            at < len(grids)
            and (role := _role(grids[at : at + 2], first.is_mats))
            and role not in fields
        ):
            fields |= grids[at].footer | {role: grids[at].rows}
            at += 1
        problem = None
        if first.size and first.size != (len(mats.rows), len(mats.rows[0])):
            found = f"{len(mats.rows)} by {len(mats.rows[0])}"
            problem = (
                f"the size line says {first.size[0]} by {first.size[1]}, but the mats are {found}"
            )
        yield RawRecord(first.line - bool(first.size), fields, problem)


def _opens_record(grid: Block, before: Block) -> bool:
    return any(
        key in grid.heading and grid.heading[key] != before.fields.get(key)
        for key in ("id", "level")
    )


def _role(following: list[Block], mats_first: bool) -> str | None:
    grid, *after = following
    if (role := grid.heading.get("role")) in ("solution", "entries"):
        return str(role)
    opens_next_board = not mats_first and after and after[0].is_mats
    return "solution" if grid.is_full and not (role or grid.is_mats or opens_next_board) else None


def _lone(grid: Block) -> str:
    if grid.size and len(grid.rows) != grid.size[0]:
        height = grid.size[0]
        return (
            f"the size line calls for {height} rows of givens and {height} of mats, not "
            f"{len(grid.rows)} in all"
        )
    has, lacks = ("mats", "givens") if grid.is_mats else ("numbers", "mats")
    return f"this grid of {has} has no grid of {lacks} above or below it"


def deals_in(blocks: list[Block], source: str, reading: Reading) -> Iterator[RawRecord]:
    rules = reading.rules
    for block in _rejoined(blocks, source, reading):
        rows = [
            [mark for cell in row for mark in ([cell] if cell.strip() in BLANKS else cell)]
            for row in block.rows
        ]
        # Digits may be grouped or run together, but beside single digits a 10 is a slip.
        rows = [
            typed if len(typed) == rules.columns else marks
            for typed, marks in zip(block.rows, rows, strict=True)
        ]
        whole_deals = all(len(row) >= max(rules.rows - 1, 2) * rules.columns for row in rows)
        if whole_deals or (len(rows) == 1 and len(rows[0]) > rules.columns):
            for offset, row in enumerate(rows):
                if len(row) != rules.rows * rules.columns:
                    message = (
                        f"{source}: a line of {len(row)} squares is cut into rows of "
                        f"{rules.columns}; --columns settles it"
                    )
                    reading.warn_once((source, "cut"), message)
                yield RawRecord(
                    block.line + offset, block.fields | {"rows": cut(row, rules.columns)}
                )
        else:
            yield RawRecord(block.line, block.fields | {"rows": rows})


def _rejoined(blocks: list[Block], source: str, reading: Reading) -> list[Block]:
    """A blank line parts two deals, unless the pieces only make sense as one."""
    rules = reading.rules
    short = [
        len(block.rows) < rules.rows and len(block.rows[0]) <= rules.columns for block in blocks
    ]
    if len(blocks) < 2 or not any(short) or all(block.heading for block in blocks[1:]):
        return blocks
    rows = [row for block in blocks for row in block.rows]
    one_deal = len(rows) == rules.rows or all(len(block.rows) == 1 for block in blocks)
    if one_deal and all(short) and not any(block.heading for block in blocks[1:]):
        reading.warn(
            f"{source}: the blank lines are read as spacing in one deal; a title would part two"
        )
        return [replace(blocks[0], rows=rows, footer=blocks[-1].footer)]
    reading.warn(
        f"{source}: each blank line is read as the end of a deal, which makes {len(blocks)}"
    )
    return blocks
