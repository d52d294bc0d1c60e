"""A board from its fields: nested, flat or string grids, or lists of squares."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tatami_logic import Board, Room
from tatami_logic.model.board import read_numbers

from ..model import Fields, Reading
from .cells import (
    BLANKS,
    Cells,
    cell_text,
    cut,
    number_cells,
    refuse_rounded,
    shown,
    unpacked,
    whole_number,
)
from .mat_fields import read_room, read_square, sized
from .names import SIZE_KEYS, square_fields
from .sizes import check_stated_size

_LETTERS = {letter: str(number % 9 + 1) for number, letter in enumerate("ABCDEFGHIabcdefghi")}
_SHORTEST_ROUNDED = 30
"""A smaller board may well end in a dozen blanks."""


def read_board(fields: Fields, reading: Reading, warn: Callable[[str], None]) -> Board:
    mats, givens = fields["mats"], fields["givens"]
    if type(mats) is list and type(givens) is list and mats and type(mats[0]) is str:
        with suppress(ValueError):  # not a clean record, but perhaps a good one
            return Board(mats, givens)
    room, first = read_room(fields, warn)
    return Board(room, read_grid(givens, room, "givens", reading, first))


def check_board_size(fields: Fields, room: Room) -> None:
    if fields.keys().isdisjoint(SIZE_KEYS):
        return
    height, width, mat_length = room.shape
    # Beside a flat grid, a size is its width.
    is_side = height == width or len(unpacked(fields["mats"])) == height * width
    real = {"height": height, "width": width, "mat_length": mat_length}
    check_stated_size(fields, real, {height * width, width if is_side else -1})


def read_grid(value: Any, room: Room, what: str, reading: Reading, first: int = 1) -> list[str]:
    """Numbers in any form, as clean rows that fit the room. Listed squares count from `first`."""
    if type(value) is list:
        with suppress(ValueError):  # not clean already, but perhaps good
            read_numbers(room, value, what)
            return value
    refuse_rounded(value, what, reading.cleared_marks, _SHORTEST_ROUNDED)
    value = sized(value, what, room.width)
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
    clean = _clean(rows, room, what, reading.cleared_marks)
    read_numbers(room, clean, what)
    return clean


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
        row, column = (
            coordinate + 1 - first
            for coordinate in read_square(mark if is_object else mark[:2], what)
        )
        number = whole_number(square_fields(mark, {}).get("value") if is_object else mark[2], what)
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


def _clean(rows: Cells, room: Room, what: str, named_blanks: frozenset[str]) -> list[str]:
    marks = {cell for row in rows for cell in row}
    blanks = marks & (BLANKS | {"?"} | named_blanks)
    # Letters stand for numbers only where there is no digit; among digits, one is a slip.
    lettered = marks - blanks <= _LETTERS.keys()
    meaning = dict.fromkeys(blanks, ".") | (_LETTERS if lettered else {})
    if (
        "0" in blanks - named_blanks
        and len(blanks) > 1
        and not lettered
        and str(room.mat_length) not in marks
    ):
        raise ValueError(
            f"{what}: 0 stands beside another mark for a blank, so the numbers may count from 0; "
            "count from 1, or if 0 is a blank too, give --marks cleared=0"
        )
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            if len(cell) > 1 and cell not in meaning:
                raise ValueError(
                    f"{what}: r{row}c{column} holds {shown(cell)}, "
                    f"which is neither a blank nor a number from 1 to {room.mat_length}"
                )
    return ["".join(meaning.get(cell, cell) for cell in cells) for cells in rows]
