"""A board's grids of numbers: rows of text, nested or flat lists, one text, or listed squares."""

from functools import cache, reduce
from itertools import repeat
from operator import iadd
from types import NoneType
from typing import Any

from tatami_logic import Board, Room
from tatami_logic.model.board import number_rows

from ..model import Fields, Reading
from .cells import (
    BLANKS,
    DIGITS,
    cell_text,
    refuse_rounded,
    refuse_two_blanks,
    shown,
    split_cells,
    unpacked,
    whole_number,
)
from .mats import first_index, read_room, read_square, refuse_too_long

Squares = str | list[Any]
"""A grid's marks in reading order: a character for each square, or an item."""

_BLANKS = BLANKS | {"?", " ", "-1"}
_LETTERS = dict(zip("ABCDEFGHIabcdefghi", 2 * "123456789", strict=True))
_KINDS_OF_MARK = frozenset((str, int, float, NoneType))
_NO_MARK = 255
_SHORTEST_ROUNDED = 30
"""A smaller board may well end in a dozen blanks."""
_TWO_BLANKS = (
    "if both are blanks, give --marks cleared={0},cleared={1}. "
    "If your numbers count from 0, count them from 1"
)


def read_board(fields: Fields, reading: Reading) -> Board:
    room, givens = read_room(fields), fields.get("givens") or []
    if type(givens) is str:
        givens = _opened(givens, "givens", reading)
    if not givens or (type(givens[0]) is not str and _lists_marks(givens, room)):
        return _from_marks(givens, room, first_index(fields))
    return Board.from_cells(room, _cells(givens, room, "givens", reading))


def read_grid(value: Any, room: Room, what: str, reading: Reading) -> list[str]:
    """Read a grid of numbers as clean rows. `what` names it in an error."""
    value = _opened(value, what, reading) if type(value) is str else value
    return number_rows(_cells(value, room, what, reading), room.width)


def split_problem(fields: Fields) -> Fields:
    """Return the fields of a board in puzzlekit's form, where each text is under a size line."""
    size, *rows = fields["givens"].strip().splitlines() or [""]
    sides = size.split()
    if len(sides) != 2 or sides[0] != str(len(rows) // 2):
        raise ValueError(
            "problem: expected a size line such as 8 8, and then the givens and the mats"
        )
    found = {"givens": rows[: len(rows) // 2], "mats": rows[len(rows) // 2 :], "size": sides}
    if isinstance(solution := fields.get("solution"), str):
        found["solution"] = solution.strip().removeprefix(size).strip()
    return found


def _opened(text: str, what: str, reading: Reading) -> Any:
    refuse_too_long(text, what)
    refuse_rounded(text, what, reading.cleared_marks, _SHORTEST_ROUNDED)
    return unpacked(text)


def _cells(value: Any, room: Room, what: str, reading: Reading) -> bytes:
    """Return a grid's numbers in the form of `Board.cells`."""
    height, width, mat_length = room.shape
    squares = _squares(value, height, width, what)
    cells = _numbers(squares, mat_length, reading.cleared_marks)
    if _NO_MARK in cells:
        squares = _respelt(squares, what)
        cells = _numbers(squares, mat_length, reading.cleared_marks)
        if _NO_MARK in cells:
            raise _no_number(squares, cells.index(_NO_MARK), room, what)
    if 0 in cells and squares.count(squares[cells.index(0)]) != cells.count(0):
        refuse_two_blanks(_respelt(squares, what), what, reading.cleared_marks, _TWO_BLANKS)
    return cells


def _no_number(marks: list[str], index: int, room: Room, what: str) -> ValueError:
    row, column = room.squares[index]
    cause = (
        f"above the mat length, {room.mat_length}"
        if marks[index].isdigit()
        else "neither a number nor a blank; --marks cleared=MARK names a blank"
    )
    return ValueError(f"{what}: r{row}c{column} holds {marks[index][:40]!r}, which is {cause}")


def _squares(value: Any, height: int, width: int, what: str) -> Squares:
    """Return a grid's marks in reading order, having checked that it has the room's shape."""
    if type(value) is str:
        return _whole(
            value if len(value) == height * width else split_cells(value), height * width, what
        )
    if type(value) is not list or not value:
        raise ValueError(f"{what}: expected a list of rows, not {shown(value)}")
    kind = type(value[0])
    if kind is not list and (kind is not str or len(value) == height * width):
        return _whole(value, height * width, what)
    if len(value) != height:
        raise ValueError(f"{what}: there are {len(value):,} rows, but the mats have {height}")
    for row in value:
        if type(row) is not kind or len(row) != width:
            value, kind = _split_rows(value, width, what), list
            break
    return "".join(value) if kind is str else reduce(iadd, value, [])


def _whole(squares: Squares, count: int, what: str) -> Squares:
    if len(squares) != count:
        raise ValueError(f"{what}: there are {len(squares):,} squares, but the mats have {count}")
    return squares


def _split_rows(rows: list[Any], width: int, what: str) -> list[Squares]:
    """Split each row of text at its spaces or commas, and check the length of every row."""
    split = [split_cells(row) if type(row) is str and len(row) != width else row for row in rows]
    for number, row in enumerate(split, 1):
        if type(row) not in (str, list):
            raise ValueError(f"{what}: expected a row of squares, not {shown(row)}")
        if len(row) != width:
            raise ValueError(f"{what}: row {number} has {len(row):,} squares, not {width}")
    return split


def _numbers(squares: Squares, mat_length: int, declared: frozenset[str]) -> bytes:
    """Return each square's number, with 0 for a blank and _NO_MARK for anything else."""
    number_of, of_bytes = _tables(mat_length, declared)
    if type(squares) is str and squares.isascii():
        return squares.encode().translate(of_bytes)
    if not _KINDS_OF_MARK.issuperset(map(type, squares)):
        return bytes([_NO_MARK]) * len(squares)
    return bytes(map(number_of.get, squares, repeat(_NO_MARK)))


@cache
def _tables(mat_length: int, declared: frozenset[str]) -> tuple[dict[Any, int], bytes]:
    numbers = {
        mark: number for number in range(1, mat_length + 1) for mark in (number, str(number))
    }
    number_of: dict[Any, int] = dict.fromkeys([*_BLANKS, *declared, 0, -1, None], 0) | numbers
    return number_of, bytes(number_of.get(chr(code), _NO_MARK) for code in range(256))


def _respelt(squares: Squares, what: str) -> list[str]:
    """Return each mark as plain text. Letters stand for numbers only where there is no digit."""
    marks = [cell_text(square, what) for square in squares]
    return [_LETTERS.get(mark, mark) for mark in marks] if DIGITS.isdisjoint(marks) else marks


def _lists_marks(value: list[Any], room: Room) -> bool:
    if type(value[0]) is dict:
        return True
    is_grid = room.width == 3 and len(value) == room.height
    return (
        not is_grid
        and type(value[0]) is list
        and len(value[0]) == 3
        and all(type(part) is int for part in value[0])
    )


def _from_marks(marks: list[Any], room: Room, first: int) -> Board:
    """Read givens that are each [row, column, number], or an object with those."""
    numbers: dict[tuple[int, int], int] = {}
    place: Any
    for mark in marks:
        if isinstance(mark, dict):
            place, stated = mark, mark.get("number", mark.get("value"))
        elif isinstance(mark, list) and len(mark) == 3:
            place, stated = mark[:2], mark[2]
        else:
            raise ValueError(f"givens: expected [row, column, number], not {shown(mark)}")
        row, column = (part + 1 - first for part in read_square(place, "givens"))
        number = whole_number(stated, "givens") or 0
        if (row, column) not in room.mat_of or not 1 <= number <= room.mat_length:
            raise ValueError(
                f"givens: {shown(mark)} doesn't fit the board, whose squares count from {first}"
            )
        if numbers.setdefault((row, column), number) != number:
            raise ValueError(f"givens: r{row}c{column} is given two numbers")
    return Board(room).with_numbers((*square, number) for square, number in numbers.items())
