"""A Pairs position from its fields."""

import re
from typing import Any

from pairs_logic import Position
from pairs_logic.rules import MAX_SQUARES

from .cells import BLANKS, Cells, cell_text, cut, number_cells, shown, unpacked, whole_number
from .model import Reading

_CLEAN_ROW = re.compile(r"[.1-9]*")


def read_position(fields: dict[str, Any], place: str, reading: Reading) -> Position:
    value, rules = fields.get("rows"), reading.rules
    squares = rules.rows * rules.columns
    for key in ("columns", "cols", "width"):
        if whole_number(fields.get(key), key) not in (None, rules.columns):
            raise ValueError(
                f"{key} is {shown(fields[key])}, but the rules have {rules.columns} columns; set "
                "--columns"
            )
    if not isinstance(value, str | list):
        raise ValueError(f"rows: expected a list of rows, not {shown(value)}")
    if sum(len(row) if isinstance(row, str | list) else 1 for row in value) > 4 * MAX_SQUARES:
        raise ValueError(f"rows: far too many squares; the limit is {MAX_SQUARES:,}")
    if (
        len(value) == 1
        and isinstance(value[0], str)
        and len(value[0]) == rules.rows * rules.columns
    ):
        value = value[0]
    if isinstance(value, list) and all(
        type(row) is str and row[1:] and _CLEAN_ROW.fullmatch(row) for row in value
    ):
        rows = value
    else:
        rows = _clean(
            _cells(
                value
                if len(value) == squares and "/" not in value and "\n" not in value
                else unpacked(value),
                rules.columns,
                squares,
            )
        )
    counts = (whole_number(fields.get(key), key) for key in ("adds_left", "hints_left"))
    position = Position.of(rows, next(counts), next(counts), rules)
    if cleared := [str(number) for number, row in enumerate(rows, 1) if not row.strip(".")]:
        reading.warn(f"{place}: dropped row {', '.join(cleared[:20])}, which has no number left")
    return position


def read_moves(value: Any) -> tuple[str, ...]:
    if isinstance(value, str):
        value = (
            unpacked(value) if value.lstrip().startswith("[") else re.findall(r"[^\s,;/|]+", value)
        )
    if not isinstance(value, list) or not all(isinstance(move, str) for move in value):
        raise ValueError(f'moves: expected a list such as ["r1c9-r2c1", "add"], not {shown(value)}')
    return tuple(value)


def _cells(value: str | list[Any], columns: int, squares: int) -> Cells:
    if isinstance(value, str):
        return cut(
            number_cells(value, squares if not re.fullmatch(r"\S( \S)+", value) else 0, "rows"),
            columns,
        )
    if not any(isinstance(row, list) or (isinstance(row, str) and row[1:]) for row in value):
        return cut([cell_text(cell, "rows") for cell in value], columns)
    # Spaces either part the squares or stand for cleared ones; all rows do the same.
    texts = [row for row in value if isinstance(row, str)]
    spaced = any(len(row) > columns for row in texts) or all(
        re.fullmatch(r"\S( \S)+", row) for row in texts
    )
    return [
        number_cells(row, 0 if spaced or not isinstance(row, str) else len(row), "rows")
        for row in value
    ]


def _clean(rows: Cells) -> list[str]:
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            if len(cell) > 1 and cell not in BLANKS:
                raise ValueError(f"rows: r{row}c{column} holds {shown(cell)}, not one digit")
    return ["".join("." if cell in BLANKS else cell for cell in cells) for cells in rows]
