"""A Pairs position from its fields."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import Any

from pairs_logic import Position, Rules
from pairs_logic.game.rules import MAX_SQUARES, STANDARD

from ..model import Fields, Reading
from .cells import (
    BLANKS,
    Cells,
    as_count,
    cell_text,
    cut,
    flattened,
    number_cells,
    refuse_rounded,
    shown,
    unpacked,
    whole_number,
)
from .names import SQUARE_KEYS, square_fields
from .sizes import check_stated_size

_CLEAN_ROWS = re.compile(r"[.1-9]{2}[.1-9\0]*+")
_SPACED = re.compile(r"\S( \S)+")
_FLAGS = {"true": True, "false": False} | dict.fromkeys(SQUARE_KEYS["removed"], True)
_KNOWN_STATES = {
    *SQUARE_KEYS["removed"],
    *SQUARE_KEYS["live"],
    "normal",
    "idle",
    "selected",
    "none",
}
_OVERRULED = "the record's own {} counts, so {} = {} in the config does nothing"


def read_position(
    fields: Fields, reading: Reading, level_adds: int | None, warn: Callable[[str], None]
) -> Position:
    """Read a deal. If it states no adds, it has `level_adds`, or else those of the rules."""
    rules = reading.rules if fields.get("width") is None else _rules(fields, reading)
    width_is_known = reading.width_is_set or fields.get("width") is not None
    rows = _rows(fields["rows"], rules, reading, width_is_known)
    adds = whole_number(fields.get("adds_left"), "adds_left")
    hints = whole_number(fields.get("hints_left"), "hints_left")
    position = Position.of(rows, level_adds if adds is None else adds, hints, rules)
    sides, squares = {"height": len(rows), "width": rules.columns}, sum(map(len, rows))
    check_stated_size(fields, sides, {len(rows), rules.columns, squares})
    if len(position.cells) < squares:
        cleared = [str(number) for number, row in enumerate(rows, 1) if not row.strip(".")]
        warn(f"dropped row {', '.join(cleared[:20])}, which has no number left")
    if rules.unlimited_adds and adds is not None:
        warn("adds are unlimited in the config, so the record's adds_left does nothing")
    elif level_adds is None and rules.adds != STANDARD.adds and adds not in (None, rules.adds):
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
    squares = rules.rows * rules.columns
    texts = value if isinstance(value, list) and set(map(type, value)) == {str} else []
    if len(texts) == 1 and len(texts[0]) == squares:
        value = texts[0]
    elif _are_clean(texts) and not reading.absent_marks:
        return list(texts)
    elif 1 < len(texts) < 2 * rules.columns and max(map(len, texts)) == 1 and not width_is_known:
        raise ValueError(
            f"rows: these {len(texts)} digits could be one column or be in rows of "
            f"{rules.columns}; --columns 1 or --columns {rules.columns} settles it"
        )
    refuse_rounded(value, "rows", reading.cleared_marks | reading.absent_marks, shortest=18)
    _refuse_odd_size(value)
    if len(value) != squares or "/" in value or "\n" in value:
        value = unpacked(value, rules.columns)
    if isinstance(value, str):
        cells = number_cells(value, 0 if _SPACED.fullmatch(value) else squares, "rows")
        return _clean(cut(cells, rules.columns), reading)
    return _clean(
        _cells(_without_objects(value, rules.columns, reading), rules.columns, reading), reading
    )


def _are_clean(rows: list[str]) -> bool:
    return bool(_CLEAN_ROWS.fullmatch("\0".join(rows))) and sum(map(len, rows)) <= MAX_SQUARES


def _refuse_odd_size(value: Any) -> None:
    if not isinstance(value, str | list):
        raise ValueError(f"rows: expected a list of rows, not {shown(value)}")
    if sum(len(row) if isinstance(row, str | list) else 1 for row in value) > 4 * MAX_SQUARES:
        raise ValueError(f"rows: far too many squares; the limit is {MAX_SQUARES:,}")


def _cells(value: list[Any], columns: int, reading: Reading) -> Cells:
    marks = BLANKS | reading.cleared_marks | reading.absent_marks
    texts = [row for row in value if isinstance(row, str)]
    if not any(isinstance(row, list) for row in value) and all(
        len(text) < 2 or text in marks for text in texts
    ):
        return cut([cell_text(cell, "rows") for cell in value], columns)
    # Spaces either part the squares or stand for cleared ones; all rows do the same.
    spaced = any(len(row) > columns for row in texts) or all(map(_SPACED.fullmatch, texts))
    return [
        number_cells(row, 0 if spaced or not isinstance(row, str) else len(row), "rows")
        for row in value
    ]


def _without_objects(value: list[Any], columns: int, reading: Reading) -> list[Any]:
    """With a mark in place of each square such as {"value": 4, "removed": false}."""
    squares = flattened(value)
    objects = {index: square for index, square in enumerate(squares) if isinstance(square, dict)}
    if not objects:
        return value
    read = {index: square_fields(square, reading.mapping) for index, square in objects.items()}
    _check_keys(list(objects.values()), list(read.values()), reading)
    _check_order(read, columns)
    marks = (
        _mark(read[index]) if index in read else square for index, square in enumerate(squares)
    )
    return [
        list(islice(marks, len(row))) if isinstance(row, list) else next(marks) for row in value
    ]


def _mark(square: Fields) -> Any:
    removed, live = _flag(square.get("removed") or False), _flag(square.get("live", True))
    removed = removed or str(square.get("state")).lower() in SQUARE_KEYS["removed"]
    if removed not in (True, False) or live not in (True, False):
        raise ValueError(f"rows: expected true or false for a flag, not in {shown(square)}")
    return square.get("value") if live and not removed else "."


def _flag(value: Any) -> Any:
    return _FLAGS.get(value.lower(), value) if isinstance(value, str) else value


def _check_keys(squares: list[Fields], read: list[Fields], reading: Reading) -> None:
    known, states = set().union(*read), {str(square.get("state")).lower() for square in read}
    keys = ", ".join(list(dict.fromkeys(key for square in squares for key in square))[:12])
    if "value" not in known:
        raise ValueError(f"rows: a square's keys are {keys}; --columns value=KEY names its number")
    has_flags = any(isinstance(value, bool) for square in squares for value in square.values())
    is_settled = {"removed", "live"} & known or reading.mapping.get("removed") == ""
    if (has_flags or states - _KNOWN_STATES) and not is_settled:
        raise ValueError(
            f"rows: a square's keys are {keys}; --columns removed=KEY names the one that marks it "
            "as cleared, and removed= says that none does"
        )


def _check_order(squares: dict[int, Fields], columns: int) -> None:
    """A square that says where it is must be there."""
    places: dict[int, Any] = {
        index: (square.get("row"), square.get("column")) for index, square in squares.items()
    }
    places = {
        index: place for index, place in places.items() if list(map(type, place)) == [int, int]
    }
    shifts = {
        square["index"] - index
        for index, square in squares.items()
        if type(square.get("index")) is int
    }
    shifts |= {row - index // columns for index, (row, _) in places.items()}
    shifts |= {column - index % columns for index, (_, column) in places.items()}
    if shifts not in (set(), {0}, {1}):
        raise ValueError(
            f"rows: the squares' own places aren't those of reading order in rows of "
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
                advice = (
                    "if that is a whole row, put it in quotes"
                    if cell.isdigit() and len(cell) > 3
                    else "if that marks a cleared square, --marks cleared=MARK says so"
                )
                raise ValueError(
                    f"rows: r{row}c{column} holds {shown(cell)}, not one digit; {advice}"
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
