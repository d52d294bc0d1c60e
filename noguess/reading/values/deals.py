"""A Pairs position from its fields."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from pairs_logic import Position, Rules
from pairs_logic.game.rules import MAX_COLUMNS, MAX_SQUARES, STANDARD

from ..model import Fields, Reading, TrailingBlanks
from ..names import Names
from .cells import (
    BLANKS,
    DIGITS,
    as_count,
    cell_text,
    cut,
    refuse_rounded,
    refuse_two_blanks,
    shown,
    split_cells,
    unpacked,
    whole_number,
)
from .cleared import CLEARED, PLACE_KEYS, marks_of
from .sizes import check_stated_size

_SHORTEST_ROUNDED = 18
_OVERRULED = "the record's own {} counts, so {} = {} in the config does nothing"
_TWO_BLANKS = (
    "one may mean that there is no square, which changes where an add lands. Say which with "
    "--marks cleared={0},absent={1}, or with cleared={0},cleared={1}"
)


def read_position(
    fields: Fields, own: Fields, names: Names, level_adds: int | None, warn: Callable[[str], None]
) -> Position:
    """Read a deal. If it states no adds, it has `level_adds`, or else those of the rules."""
    reading = names.reading
    rules = _rules(fields, reading)
    width_is_known = reading.width_is_set or fields.get("width") is not None
    listed = _listed_rows(fields["rows"], rules.columns, width_is_known, reading)
    written = list(chain.from_iterable(listed))
    _check_stated_places(written, rules.columns)
    squares = iter(_clean(marks_of(written, own, names), rules.columns, reading))
    rows = ["".join(islice(squares, len(row))) for row in listed]
    rows = [row for row in rows if row]
    adds = whole_number(fields.get("adds_left"), "adds_left")
    hints = whole_number(fields.get("hints_left"), "hints_left")
    position = Position.of(rows, level_adds if adds is None else adds, hints, rules)
    sides, count = {"height": len(rows), "width": rules.columns}, sum(map(len, rows))
    check_stated_size(fields, sides, {len(rows), rules.columns, count})
    if len(position.cells) < count:
        cleared = [str(number) for number, row in enumerate(rows, 1) if not row.strip(CLEARED)]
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
    if width > MAX_COLUMNS:
        raise ValueError(f"the record has {width:,} columns, but the limit is {MAX_COLUMNS}")
    return replace(rules, columns=width)


def _listed_rows(
    value: Any, columns: int, width_is_known: bool, reading: Reading
) -> list[list[Any]]:
    """Return the squares as they are written, row by row."""
    if type(value) is list and len(value) == 1 and type(value[0]) is str:
        value = value[0]
    if type(value) is str:
        refuse_rounded(
            value, "rows", reading.cleared_marks | reading.absent_marks, _SHORTEST_ROUNDED
        )
        value = unpacked(value)
    if type(value) not in (str, list):
        raise ValueError(f"rows: expected a list of rows, not {shown(value)}")
    if sum(len(row) if type(row) in (str, list) else 1 for row in value) > 4 * MAX_SQUARES:
        raise ValueError(f"rows: far too many squares; the limit is {MAX_SQUARES:,}")
    if type(value) is str:
        return cut(split_cells(value), columns)
    marks = reading.cleared_marks | reading.absent_marks
    if any(
        type(row) is list or (type(row) is str and len(row) > 1 and row not in marks)
        for row in value
    ):
        if not all(type(row) in (str, list) for row in value):
            raise ValueError(f"rows: expected a list of rows, not {shown(value)}")
        return [split_cells(row) if type(row) is str else row for row in value]
    if 1 < len(value) < 2 * columns and set(map(type, value)) == {str} and not width_is_known:
        raise ValueError(
            f"rows: these {len(value)} digits could be one column or be in rows of {columns}; "
            f"--columns 1 or --columns {columns} settles it"
        )
    return cut(value, columns)


def _check_stated_places(squares: list[Any], columns: int) -> None:
    """Squares that give their own index, row or column must stand there, counting from 0 or 1."""
    if not (squares and type(squares[0]) is dict):
        return
    for key in PLACE_KEYS:
        first = squares[0].get(key)
        for index, square in enumerate(squares if type(first) is int else ()):
            row, column = divmod(index, columns)
            place = index if key == "index" else row if key in ("row", "y") else column
            if type(square) is dict and (first not in (0, 1) or square.get(key) != first + place):
                raise ValueError(
                    f"rows: square {index + 1} has the {key} {shown(square.get(key))}; list "
                    f"every square in reading order, cleared ones too, in rows of {columns}"
                )


def _clean(squares: list[Any], columns: int, reading: Reading) -> list[str]:
    """Return a digit or CLEARED for each square, without the absent ones at the end."""
    marks = [cell_text(square, "rows") for square in squares]
    absent, cleared = reading.absent_marks, reading.cleared_marks
    while marks and (
        marks[-1] in absent or (not marks[-1] and reading.trailing_blanks is TrailingBlanks.ABSENT)
    ):
        marks.pop()
    if marks and not marks[-1] and reading.trailing_blanks is None and "" not in cleared:
        raise ValueError(
            "rows: the empty cells at its end may be cleared squares or no squares, which changes "
            "where an add lands; give --trailing-blanks cleared or --trailing-blanks absent"
        )
    for mark in dict.fromkeys(marks):
        if mark in absent or not (mark in DIGITS or mark in BLANKS or mark in cleared):
            row, column = divmod(marks.index(mark), columns)
            raise ValueError(f"rows: r{row + 1}c{column + 1} {_why_no_square(mark, absent)}")
    refuse_two_blanks(marks, "rows", cleared, _TWO_BLANKS)
    return [mark if mark in DIGITS else CLEARED for mark in marks]


def _why_no_square(mark: str, absent: frozenset[str]) -> str:
    if mark in absent:
        return "is marked absent, but squares follow it"
    if mark.isdigit() and len(mark) > 3:
        return f"holds {mark[:40]}, not one digit; if that is a whole row, put it in quotes"
    return (
        f"holds {mark[:40]!r}, which is no digit from 1 to 9. If it marks a cleared square, give "
        f"--marks cleared={mark[:40]}; if no square at all, --marks absent={mark[:40]}"
    )
