"""A Pairs position from its fields."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pairs_logic import Position, Rules
from pairs_logic.rules import MAX_COLUMNS, MAX_SQUARES, STANDARD

from .cells import (
    BLANKS,
    Cells,
    as_count,
    cell_text,
    cut,
    number_cells,
    refuse_rounded,
    shown,
    unpacked,
    whole_number,
)
from .model import Fields, Reading
from .names import square_fields
from .sizes import check_stated_size

_CLEAN_ROWS = re.compile(r"[.1-9]{2}[.1-9\0]*+")
_SPACED = re.compile(r"\S( \S)+")
_OVERRULED = "the record's own {} counts, so {} = {} in the config does nothing"


def read_position(fields: Fields, reading: Reading, warn: Callable[[str], None]) -> Position:
    rules = reading.rules if fields.get("width") is None else _rules(fields, reading)
    width_is_known = reading.width_is_set or fields.get("width") is not None
    rows = _rows(fields["rows"], rules, reading, width_is_known)
    adds = whole_number(fields.get("adds_left"), "adds_left")
    hints = whole_number(fields.get("hints_left"), "hints_left")
    position = Position.of(rows, adds, hints, rules)
    sides, squares = {"height": len(rows), "width": rules.columns}, sum(map(len, rows))
    check_stated_size(fields, sides, {len(rows), rules.columns, squares})
    if len(position.cells) < squares:
        cleared = [str(number) for number, row in enumerate(rows, 1) if not row.strip(".")]
        warn(f"dropped row {', '.join(cleared[:20])}, which has no number left")
    if rules.adds != STANDARD.adds and adds not in (None, rules.adds):
        warn(_OVERRULED.format("adds_left", "adds", rules.adds))
    if rules.starting_hints != STANDARD.starting_hints and hints not in (
        None,
        rules.starting_hints,
    ):
        warn(_OVERRULED.format("hints_left", "starting_hints", rules.starting_hints))
    return position


def _rules(fields: Fields, reading: Reading) -> Rules:
    rules, width = reading.rules, as_count(fields.get("width"))
    if width is None or width == rules.columns:
        return rules
    if reading.width_is_set:
        raise ValueError(
            f"the record has {width} columns, but --columns or the config says {rules.columns}"
        )
    return replace(rules, columns=width)


def _rows(value: Any, rules: Rules, reading: Reading, width_is_known: bool) -> list[str]:
    is_texts = isinstance(value, list) and set(map(type, value)) == {str}
    if (
        is_texts
        and 1 < len(value) <= MAX_SQUARES
        and _CLEAN_ROWS.fullmatch("\0".join(value))
        and not reading.absent_marks
        and len(value[0]) <= MAX_COLUMNS
    ):
        return list(value)
    refuse_rounded(value, "rows", reading.cleared_marks | reading.absent_marks, shortest=18)
    if not isinstance(value, str | list):
        raise ValueError(f"rows: expected a list of rows, not {shown(value)}")
    if sum(len(row) if isinstance(row, str | list) else 1 for row in value) > 4 * MAX_SQUARES:
        raise ValueError(f"rows: far too many squares; the limit is {MAX_SQUARES:,}")
    squares = rules.rows * rules.columns
    if is_texts:
        if len(value) == 1 and len(value[0]) == squares:
            value = value[0]
        elif len(value) == 1 and _CLEAN_ROWS.fullmatch(value[0]) and not reading.absent_marks:
            return list(value)
        elif (
            1 < len(value) < 2 * rules.columns and max(map(len, value)) == 1 and not width_is_known
        ):
            raise ValueError(
                f"rows: these {len(value)} digits could be one column or be in rows of "
                f"{rules.columns}; --columns 1 or --columns {rules.columns} settles it"
            )
    is_whole_deal = len(value) == squares and "/" not in value and "\n" not in value
    cells = _cells(value if is_whole_deal else unpacked(value), rules.columns, squares, reading)
    return _clean(cells, reading)


def _cells(value: str | list[Any], columns: int, squares: int, reading: Reading) -> Cells:
    if isinstance(value, str):
        return cut(number_cells(value, 0 if _SPACED.fullmatch(value) else squares, "rows"), columns)
    flat = [each for row in value for each in (row if isinstance(row, list) else [row])]
    if any(isinstance(each, dict) for each in flat):
        marks = iter(_object_marks(flat, columns, reading))
        value = [
            [next(marks) for _ in row] if isinstance(row, list) else next(marks) for row in value
        ]
    marks_like = BLANKS | reading.cleared_marks | reading.absent_marks
    if not any(
        isinstance(row, list) or (isinstance(row, str) and row[1:] and row not in marks_like)
        for row in value
    ):
        return cut([cell_text(cell, "rows") for cell in value], columns)
    # Spaces either part the squares or stand for cleared ones; all rows do the same.
    texts = [row for row in value if isinstance(row, str)]
    spaced = any(len(row) > columns for row in texts) or all(map(_SPACED.fullmatch, texts))
    return [
        number_cells(row, 0 if spaced or not isinstance(row, str) else len(row), "rows")
        for row in value
    ]


def _object_marks(squares: list[Any], columns: int, reading: Reading) -> list[Any]:
    """Squares such as {"value": 4, "removed": false}, in reading order."""
    objects = {at: each for at, each in enumerate(squares) if isinstance(each, dict)}
    read = {at: square_fields(each, reading.mapping) for at, each in objects.items()}
    keys = ", ".join(list(dict.fromkeys(key for each in objects.values() for key in each))[:12])
    if not any("value" in each for each in read.values()):
        raise ValueError(f"rows: a square's keys are {keys}; --columns value=KEY names its number")
    has_flag = any("removed" in each or "live" in each for each in read.values())
    others = {
        key for each in objects.values() for key, own in each.items() if isinstance(own, bool)
    }
    if others and not has_flag and "removed" not in reading.mapping:
        raise ValueError(
            f"rows: a square's keys are {keys}; --columns removed=KEY names the one that marks it "
            "as cleared, and removed= says that none does"
        )
    _check_order(read, columns)
    marks = list(squares)
    for at, each in read.items():
        flags = each.get("removed") or False, each.get("live", True)
        if any(flag not in (True, False) for flag in flags):
            raise ValueError(
                f"rows: expected true or false for a flag, not in {shown(objects[at])}"
            )
        marks[at] = "." if flags[0] or not flags[1] else each.get("value")
    return marks


def _check_order(squares: dict[int, Fields], columns: int) -> None:
    """A square that says where it is must be there."""
    places = {at: (each.get("row"), each.get("column")) for at, each in squares.items()}
    places = {at: place for at, place in places.items() if list(map(type, place)) == [int, int]}
    if places and not any(
        all(place == (at // columns + base, at % columns + base) for at, place in places.items())
        for base in (0, 1)
    ):
        raise ValueError(
            f"rows: the squares' own rows and columns aren't those of reading order in rows of "
            f"{columns}; list every square in that order, or set --columns"
        )


def _clean(rows: Cells, reading: Reading) -> list[str]:
    absent, blanks = reading.absent_marks, BLANKS | reading.cleared_marks
    while rows and (not rows[-1] or rows[-1][-1] in absent):
        (rows[-1] or rows).pop()
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            if cell in absent:
                raise ValueError(f"rows: r{row}c{column} is marked absent, but squares follow it")
            if len(cell) > 1 and cell not in blanks:
                raise ValueError(
                    f"rows: r{row}c{column} holds {shown(cell)}, not one digit; if that marks a "
                    "cleared square, --marks cleared=MARK says so"
                )
    _refuse_two_blanks([cell for cells in rows for cell in cells], reading.cleared_marks)
    return ["".join("." if cell in blanks else cell for cell in cells) for cells in rows]


def _refuse_two_blanks(cells: list[str], cleared: frozenset[str]) -> None:
    """A game that has two marks for a blank may mean "past the end" by one of them."""
    used = [mark for mark in ("0", "-1", "") if mark in cells]
    last = cells[-1] if cells else None
    only_at_end = last in used and len(set(cells[cells.index(last or "") :])) == 1
    is_doubtful = used[:2] == ["0", "-1"] or (len(used) > 1 and only_at_end)
    if is_doubtful and not cleared.issuperset(used):
        used.sort(key=lambda mark: mark == last)
        one, other = (mark or "null" for mark in (used[0], used[-1]))
        raise ValueError(
            f"rows: it has both {one} and {other}, and one may mean that there is no square, which "
            f"changes where an add lands; say which with --marks cleared={one},absent={other}"
        )
