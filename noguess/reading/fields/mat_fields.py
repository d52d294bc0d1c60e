"""A room from its mats: a grid of labels in any form, or a list of mats."""

import re
from collections.abc import Callable
from math import isqrt
from typing import Any

from tatami_logic import Room
from tatami_logic.model.room import MAX_SIDE

from ..model import Fields
from .cells import (
    Cells,
    as_count,
    as_sides,
    cell_text,
    cut,
    refuse_rounded,
    shown,
    split_cells,
    unpacked,
    whole_number,
)
from .names import square_fields

_MOST_ITEMS = 100 * MAX_SIDE**2
_DIRECTIONS = {
    **dict.fromkeys(("h", "horizontal", "across", "right", "row"), True),
    **dict.fromkeys(("v", "vertical", "down", "upright", "column", "col"), False),
}
"""Whether each means across."""


def read_room(fields: Fields, warn: Callable[[str], None]) -> tuple[Room, int]:
    """And the number from which listed squares count."""
    refuse_rounded(fields["mats"], "mats", frozenset("0"), 0)
    mats = sized(fields["mats"], "mats")
    if isinstance(mats, list) and _lists_squares(mats):
        labels, first = _labels_of_squares(mats, fields, warn)
        return _room(labels), first
    return _room(_labels(mats, fields)), 1


def sized(value: Any, what: str, width: int = 0) -> str | list[Any]:
    """Refuses at once what is far too big for any room."""
    if isinstance(value, dict) and what == "mats":
        value = list(value.values())
    if not isinstance(value, str | list):
        raise ValueError(f"{what}: expected a list of rows, not {shown(value)}")
    if len(value) + sum(len(row) for row in value if isinstance(row, str | list)) > _MOST_ITEMS:
        raise ValueError(f"{what}: far too many squares; a side may be up to {MAX_SIDE} long")
    opened: str | list[Any] = unpacked(value, width)
    return opened


def _labels(mats: str | list[Any], fields: Fields) -> Cells:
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


def _width(squares: int, fields: Fields) -> int:
    """For a flat grid: as the record says, or as its givens show, or else a square's."""
    size, givens = fields.get("size"), unpacked(fields.get("givens"))
    side = sides[1] if (sides := as_sides(size)) else as_count(size)
    if width := as_count(fields.get("width")) or (side if side != squares else None):
        return width
    height = whole_number(fields.get("height"), "height")
    if not height and isinstance(givens, list) and 0 < len(givens) < min(squares, MAX_SIDE + 1):
        height = len(givens) if isinstance(givens[0], str | list) else None
    if not height and isqrt(squares) ** 2 != squares:
        raise ValueError(f"mats: {squares} squares in one run don't make a square; add a width")
    return squares // height if height else isqrt(squares)


def _flat_labels(labels: list[str], fields: Fields) -> Cells:
    width = _width(len(labels), fields)
    if width < 1 or len(labels) % width:
        raise ValueError(f"mats: {len(labels)} squares don't make whole rows of {width}")
    return cut(labels, width)


def _lists_squares(mats: list[Any]) -> bool:
    if not mats or not mats[0] or not isinstance(mats[0], list | dict):
        return False
    if isinstance(mats[0], dict) or isinstance(mats[0][0], list | dict) or _is_corner(mats[0]):
        return True
    if not all(isinstance(mat, list) for mat in mats):
        return False
    # Labels repeat; the indices or names of squares don't.
    items = [str(item) for mat in mats for item in mat]
    return len(set(items)) == len(items) and all(
        re.fullmatch(r"(r\d+c)?\d+", item) for item in items
    )


def read_square(value: Any, what: str) -> tuple[int, int]:
    if isinstance(value, dict):
        named = square_fields(value, {})
        value = [named["row"], named["column"]] if {"row", "column"} <= named.keys() else value
    elif isinstance(value, str) and (match := re.fullmatch(r"r([0-9]{1,9})c([0-9]{1,9})", value)):
        value = [int(match[1]), int(match[2])]
    if isinstance(value, list) and len(value) == 2:
        row, column = (whole_number(part, what) for part in value)
        if row is not None and column is not None:
            return row, column
    raise ValueError(f"{what}: expected a square as [row, column], not {shown(value)}")


def _labels_of_squares(
    mats: list[Any], fields: Fields, warn: Callable[[str], None]
) -> tuple[Cells, int]:
    """The labels, and whether the squares count from 0 or from 1."""
    lists = [_squares_of(mat, fields) for mat in mats]
    if not all(isinstance(mat, list) and mat for mat in lists):
        raise ValueError("mats: expected each mat as a list of its squares")
    listed = [(square, number) for number, mat in enumerate(lists) for square in mat]
    if all(type(square) is int for square, _ in listed):
        first, width = min(listed)[0], max(_width(len(listed), fields), 1)
        placed = [(divmod(index - first, width), number) for index, number in listed]
    else:
        placed = [(read_square(square, "mats"), number) for square, number in listed]
    base = min(min(square) for square, _ in placed)
    if base not in (0, 1) or max(max(square) for square, _ in placed) - base >= MAX_SIDE:
        raise ValueError(
            f"mats: squares count from 0 or 1, and a side may be up to {MAX_SIDE} long"
        )
    if isinstance(listed[0][0], list):
        warn(f"mats listed by their squares are read as [row, column], counted from {base}")
    rows = _labelled(placed, base)
    if all(map(all, rows)) and len(Room.of(rows).mats) != len(lists):
        raise ValueError("mats: the squares of a listed mat don't all join up")
    return rows, base


def _labelled(placed: list[tuple[tuple[int, int], int]], base: int) -> Cells:
    height, width = (max(square[axis] for square, _ in placed) - base + 1 for axis in (0, 1))
    rows = [[""] * width for _ in range(height)]
    for (row, column), number in placed:
        if rows[row - base][column - base]:
            raise ValueError(f"mats: r{row - base + 1}c{column - base + 1} is listed twice")
        rows[row - base][column - base] = f"mat {number}"
    return rows


def _is_corner(mat: Any) -> bool:
    """Such as [0, 3, "down", 3]."""
    is_short = isinstance(mat, list) and len(mat) in (3, 4) and type(mat[0]) is type(mat[1]) is int
    return is_short and any(_DIRECTIONS.get(str(part).lower()) is not None for part in mat[2:])


def _squares_of(mat: Any, fields: Fields) -> Any:
    """A mat's own list of them, or those from its corner, direction and length."""
    if _is_corner(mat):
        direction, *rest = sorted(mat[2:], key=lambda part: not isinstance(part, str))
        mat = {
            "row": mat[0],
            "column": mat[1],
            "direction": direction,
            "length": next(iter(rest), None),
        }
    if not isinstance(mat, dict):
        return mat
    named = square_fields(mat, {})
    if "squares" in named:
        return named["squares"]
    across = _DIRECTIONS.get(str(named.get("direction")).lower())
    for key, meaning in (("across", True), ("down", False)):
        if named.get(key) in (True, False):
            across = bool(named[key]) is meaning
    length = as_count(named.get("length") or fields.get("mat_length"))
    tall, wide = (as_count(mat.get(key, mat.get(key[0]))) for key in ("height", "width"))
    if across is not None and length:
        tall, wide = (1, length) if across else (length, 1)
    if not (tall and wide) or tall * wide > MAX_SIDE:
        raise ValueError(
            "mats: expected each mat as a list of its squares, or as its first square with "
            f"horizontal and length, not {shown(mat)}"
        )
    row, column = read_square(named.get("corner", mat), "mats")
    return [
        {"row": row + down, "column": column + right}
        for down in range(tall)
        for right in range(wide)
    ]
