"""A board from its fields: nested, flat or string grids, or mats as lists of squares."""

import re
from math import isqrt
from typing import Any

from tatami_logic import Board, Room
from tatami_logic.board import read_numbers
from tatami_logic.room import MAX_SIDE
from tatami_logic.terms import Mark

from .cells import (
    BLANKS,
    Cells,
    cell_text,
    cut,
    number_cells,
    shown,
    split_cells,
    unpacked,
    whole_number,
)
from .model import Reading

_LETTERS = {letter: str(number % 9 + 1) for number, letter in enumerate("ABCDEFGHIabcdefghi")}
_SQUARE_KEYS = (("row", "column"), ("row", "col"), ("r", "c"), ("y", "x"))
_MOST_ITEMS = 100 * MAX_SIDE**2


def read_board(fields: dict[str, Any], reading: Reading) -> Board:
    mats, givens = fields.get("mats"), fields.get("givens")
    if type(mats) is list and type(givens) is list:
        try:
            if type(mats[0]) is str:
                return Board(mats, givens)
        except (ValueError, IndexError):
            pass  # not a clean record, but perhaps a good one
    for key in ("mats", "givens"):
        if fields.get(key) is None:
            raise ValueError(f"the record has no {key}; a board needs mats and givens")
    mats = _sized(mats, "mats")
    first = 1
    if isinstance(mats, list) and _lists_squares(mats):
        labels, first = _labels_of_squares(mats, fields, reading)
    else:
        labels = _labels(mats, fields)
    room = _room(labels)
    return Board(room, read_grid(givens, room, "givens", first))


def read_grid(value: Any, room: Room, what: str, first: int = 1) -> list[str]:
    """Numbers in any form, as clean rows that fit the room. Listed squares count from `first`."""
    value = _sized(value, what)
    if isinstance(value, str):
        flat = number_cells(value, len(room.layout), what)
        rows = _reshaped(flat, room, what)
    elif not value or _lists_marks(value, room):
        return _marked(value, room, what, first)
    elif any(isinstance(row, list) for row in value) or (
        len(value) != len(room.layout) and any(isinstance(row, str) and row[1:] for row in value)
    ):
        rows = [number_cells(row, room.width, what) for row in value]
    else:
        rows = _reshaped([cell_text(cell, what) for cell in value], room, what)
    clean = _clean(rows, room, what)
    read_numbers(room, clean, what)
    return clean


def read_entries(value: Any, room: Room) -> tuple[Mark, ...]:
    numbers = Board(room, read_grid(value, room, "entries")).numbers
    return tuple((*square, number) for square, number in numbers.items())


def _sized(value: Any, what: str) -> str | list[Any]:
    """Refuses at once what is far too big for any room."""
    if isinstance(value, dict) and what == "mats":
        value = list(value.values())
    if not isinstance(value, str | list):
        raise ValueError(f"{what}: expected a list of rows, not {shown(value)}")
    if len(value) + sum(len(row) for row in value if isinstance(row, str | list)) > _MOST_ITEMS:
        raise ValueError(f"{what}: far too many squares; a side may be up to {MAX_SIDE} long")
    opened: str | list[Any] = unpacked(value)
    return opened


def _labels(mats: str | list[Any], fields: dict[str, Any]) -> Cells:
    if isinstance(mats, str):
        rows = _flat_labels(split_cells(mats), fields)
    elif all(isinstance(row, list) for row in mats):
        rows = [[cell_text(label, "mats") for label in row] for row in mats]
    elif all(isinstance(row, str) for row in mats) and max(map(len, mats)) > (
        1 if len(mats) <= MAX_SIDE else 7  # a longer list of short texts holds labels, not rows
    ):
        rows = [split_cells(row) for row in mats]
    else:
        rows = _flat_labels([cell_text(label, "mats") for label in mats], fields)
    return rows


def _room(rows: Cells) -> Room:
    for row, labels in enumerate(rows, 1):
        if "" in labels:
            raise ValueError(f"mats: r{row}c{labels.index('') + 1} belongs to no mat")
    if all(len(label) == 1 for labels in rows for label in labels):
        return Room.of(["".join(labels) for labels in rows])
    return Room.of(rows)


def _width(squares: int, fields: dict[str, Any]) -> int:
    """For a flat grid: as the record says, or as its givens show, or else a square's."""
    size, givens = fields.get("size"), unpacked(fields.get("givens"))
    if isinstance(size, str):
        size = re.split("[xX×]", size)
    stated = [fields.get(key) for key in ("width", "columns", "cols")]
    stated.append(size[-1] if isinstance(size, list) and size else size)
    for each in stated:
        if width := whole_number(each, "width"):
            return width
    height = whole_number(fields.get("height"), "height")
    if not height and isinstance(givens, list) and 0 < len(givens) < min(squares, MAX_SIDE + 1):
        height = len(givens) if isinstance(givens[0], str | list) else None
    if not height and isqrt(squares) ** 2 != squares:
        raise ValueError(f"mats: {squares} squares in one run don't make a square; add a width")
    return squares // height if height else isqrt(squares)


def _flat_labels(labels: list[str], fields: dict[str, Any]) -> Cells:
    width = _width(len(labels), fields)
    if width < 1 or len(labels) % width:
        raise ValueError(f"mats: {len(labels)} squares don't make whole rows of {width}")
    return cut(labels, width)


def _lists_squares(mats: list[Any]) -> bool:
    if not mats or not mats[0] or not isinstance(mats[0], list | dict):
        return False
    if isinstance(mats[0], dict) or isinstance(mats[0][0], list | dict):
        return True
    if not all(isinstance(mat, list) for mat in mats):
        return False
    # Labels repeat; the indices or names of squares don't.
    items = [str(item) for mat in mats for item in mat]
    return len(set(items)) == len(items) and all(
        re.fullmatch(r"(r\d+c)?\d+", each) for each in items
    )


def _square(value: Any, what: str) -> tuple[int, int]:
    if isinstance(value, dict):
        value = next(([value[r], value[c]] for r, c in _SQUARE_KEYS if {r, c} <= set(value)), value)
    elif isinstance(value, str) and (match := re.fullmatch(r"r([0-9]{1,9})c([0-9]{1,9})", value)):
        value = [int(match[1]), int(match[2])]
    if isinstance(value, list) and len(value) == 2:
        row, column = (whole_number(part, what) for part in value)
        if row is not None and column is not None:
            return row, column
    raise ValueError(f"{what}: expected a square as [row, column], not {shown(value)}")


def _labels_of_squares(
    mats: list[Any], fields: dict[str, Any], reading: Reading
) -> tuple[Cells, int]:
    """The labels, and whether the squares count from 0 or from 1."""
    lists: list[Any] = [
        mat.get("cells", mat.get("squares")) if isinstance(mat, dict) else mat for mat in mats
    ]
    if not all(isinstance(mat, list) and mat for mat in lists):
        raise ValueError("mats: expected each mat as a list of its squares")
    listed = [(square, number) for number, mat in enumerate(lists) for square in mat]
    if all(type(square) is int for square, _ in listed):
        first, width = min(listed)[0], max(_width(len(listed), fields), 1)
        placed = [(divmod(index - first, width), number) for index, number in listed]
    else:
        placed = [(_square(square, "mats"), number) for square, number in listed]
    base = min(min(square) for square, _ in placed)
    if base not in (0, 1) or max(max(square) for square, _ in placed) - base >= MAX_SIDE:
        raise ValueError(
            f"mats: squares count from 0 or 1, and a side may be up to {MAX_SIDE} long"
        )
    if isinstance(listed[0][0], list):
        message = f"mats listed by their squares are read as [row, column], counted from {base}"
        reading.warn_once(message, message)
    height, width = (max(square[axis] for square, _ in placed) - base + 1 for axis in (0, 1))
    rows = [[""] * width for _ in range(height)]
    for (row, column), number in placed:
        if rows[row - base][column - base]:
            raise ValueError(f"mats: r{row - base + 1}c{column - base + 1} is listed twice")
        rows[row - base][column - base] = f"mat {number}"
    if all(map(all, rows)) and len(Room.of(rows).mats) != len(lists):
        raise ValueError("mats: the squares of a listed mat don't all join up")
    return rows, base


def _lists_marks(value: list[Any], room: Room) -> bool:
    if all(isinstance(mark, dict) for mark in value):
        return True
    is_grid = (len(value), 3) == (room.height, room.width)
    return not is_grid and all(
        isinstance(mark, list) and [type(part) for part in mark] == [int] * 3 for mark in value
    )


def _marked(marks: list[Any], room: Room, what: str, first: int) -> list[str]:
    """From [row, column, number] triples."""
    numbers: dict[tuple[int, int], int] = {}
    for mark in marks:
        is_object = isinstance(mark, dict)
        row, column = (at + 1 - first for at in _square(mark if is_object else mark[:2], what))
        number = whole_number(mark.get("number", mark.get("value")) if is_object else mark[2], what)
        if (row, column) not in room.mat_of or not number or not 1 <= number <= room.mat_length:
            raise ValueError(
                f"{what}: {shown(mark)} doesn't fit the board, whose squares count from {first}"
            )
        if numbers.setdefault((row, column), number) != number:
            raise ValueError(f"{what}: r{row}c{column} is given two numbers")
    return Board(room).with_numbers((*square, n) for square, n in numbers.items()).givens


def _reshaped(cells: list[str], room: Room, what: str) -> Cells:
    if len(cells) != len(room.layout):
        raise ValueError(
            f"{what}: there are {len(cells)} squares, but the mats have {len(room.layout)}"
        )
    return cut(cells, room.width)


def _clean(rows: Cells, room: Room, what: str) -> list[str]:
    marks = {cell for row in rows for cell in row}
    blanks = marks & (BLANKS | {"?"})
    # Letters stand for numbers only where there is no digit; among digits, one is a slip.
    lettered = marks - blanks <= _LETTERS.keys()
    meaning = dict.fromkeys(blanks, ".") | (_LETTERS if lettered else {})
    if "0" in blanks and len(blanks) > 1 and not lettered and str(room.mat_length) not in marks:
        raise ValueError(
            f"{what}: 0 stands beside another mark for a blank, so the numbers may count from 0; "
            "count from 1, and use one mark for a blank"
        )
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            if len(cell) > 1 and cell not in meaning:
                raise ValueError(
                    f"{what}: r{row}c{column} holds {shown(cell)}, "
                    f"which is neither a blank nor a number from 1 to {room.mat_length}"
                )
    return ["".join(meaning.get(cell, cell) for cell in cells) for cells in rows]
