"""A room from its mats: a grid of labels, or a list of mats."""

from collections.abc import Hashable
from functools import lru_cache
from math import isqrt
from typing import Any

from tatami_logic import Room
from tatami_logic.model.room import MAX_SIDE

from ..model import Fields
from .cells import (
    as_count,
    as_sides,
    cut,
    refuse_rounded,
    shown,
    split_cells,
    unpacked,
    whole_number,
)

LONGEST_TEXT = 100 * MAX_SIDE**2
_LONGEST_LABEL = 4
_ROW_NAMES, _COLUMN_NAMES = ("row", "r", "y"), ("col", "column", "c", "x")


def read_room(fields: Fields) -> Room:
    """Read a record's mats. A flat grid takes its width from the other fields."""
    mats = fields["mats"]
    if type(mats) is str:
        refuse_too_long(mats, "mats")
        refuse_rounded(mats, "mats", frozenset("0"), 0)
        mats = unpacked(mats)
        mats = split_cells(mats) if type(mats) is str else mats
    if type(mats) is not list or not mats:
        raise ValueError(f"mats: expected a list of rows, not {shown(mats)}")
    first = mats[0]
    try:
        if (
            type(first) is str
            and len(first) > 1
            and (len(mats) <= MAX_SIDE or len(first) > _LONGEST_LABEL)
        ):
            return _from_texts(tuple(mats))
        if lists_squares(mats):
            return _from_squares(mats, fields)
        if type(first) is list:
            return _from_labels(tuple(map(tuple, mats)))
        return _from_flat(tuple(mats), _width(len(mats), fields))
    except TypeError:
        raise ValueError(f"mats: expected rows of labels, not {shown(mats)}") from None


def refuse_too_long(value: str | list[Any], what: str) -> None:
    if len(value) > LONGEST_TEXT:
        raise ValueError(f"{what}: far too many squares; the limit for a side is {MAX_SIDE}")


@lru_cache(maxsize=2048)
def _from_texts(rows: tuple[str, ...]) -> Room:
    refuse_too_long("".join(rows), "mats")
    return _from_labels(tuple(tuple(split_cells(row)) for row in rows))


@lru_cache(maxsize=2048)
def _from_flat(labels: tuple[Hashable, ...], width: int) -> Room:
    if len(labels) % width:
        raise ValueError(f"mats: {len(labels)} squares don't make whole rows of {width}")
    return _from_labels(tuple(map(tuple, cut(list(labels), width))))


@lru_cache(maxsize=2048)
def _from_labels(rows: tuple[tuple[Hashable, ...], ...]) -> Room:
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise ValueError(
            f"mats: the room is {len(rows)}×{len(rows[0])}, but the limit for a side is {MAX_SIDE}"
        )
    for number, row in enumerate(rows, 1):
        if "" in row or None in row:
            column = next(index for index, label in enumerate(row, 1) if label in ("", None))
            raise ValueError(f"mats: r{number}c{column} belongs to no mat")
    if all(type(label) is str and len(label) == 1 for row in rows for label in row):
        return Room.of(["".join(map(str, row)) for row in rows])  # which keeps the labels
    return Room.of(rows)


def _width(squares: int, fields: Fields) -> int:
    """Return the width of a flat grid: as the record says, or else a square's."""
    size, height = fields.get("size"), as_count(fields.get("height"))
    side = sides[1] if (sides := as_sides(size)) else as_count(size)
    if width := as_count(fields.get("width")) or (side if side != squares else None):
        return width
    if height:
        return max(squares // height, 1)
    if isqrt(squares) ** 2 != squares:
        raise ValueError(
            f"mats: {squares:,} squares in one run don't make a square; add a width, "
            f"which may be up to {MAX_SIDE}"
        )
    return isqrt(squares)


def lists_squares(mats: list[Any]) -> bool:
    """Return whether mats are given one by one, rather than as a grid of labels."""
    first = mats[0]
    return type(first) is dict or (
        type(first) is list and bool(first) and type(first[0]) in (list, dict)
    )


def first_index(fields: Fields) -> int:
    """Return the number from which a record's listed squares count: as its mats do, or else 1."""
    mats = unpacked(fields["mats"]) if type(fields["mats"]) is str else fields["mats"]
    if not lists_squares(mats):
        return 1
    return min(min(square) for mat in mats for square in _squares_of(mat, fields))


def read_square(value: Any, what: str) -> tuple[int, int]:
    """Read [row, column], or an object with those."""
    parts = value
    if isinstance(value, dict):
        parts = [
            next((value[name] for name in names if name in value), None)
            for names in (_ROW_NAMES, _COLUMN_NAMES)
        ]
    if isinstance(parts, list) and len(parts) == 2:
        row, column = (whole_number(part, what) for part in parts)
        if row is not None and column is not None:
            return row, column
    raise ValueError(f"{what}: expected a square as [row, column], not {shown(value)}")


def _squares_of(mat: Any, fields: Fields) -> list[tuple[int, int]]:
    if isinstance(mat, list) and mat:
        return [read_square(square, "mats") for square in mat]
    length = isinstance(mat, dict) and as_count(
        mat.get("length", mat.get("len", fields.get("mat_length")))
    )
    if not length or length > MAX_SIDE or mat.get("horizontal") not in (True, False):
        raise ValueError(
            "mats: expected each mat as a list of its squares, or as an object with row, col, "
            f"horizontal and length, not {shown(mat)}"
        )
    row, column = read_square(mat, "mats")
    return [
        (row, column + step) if mat["horizontal"] else (row + step, column)
        for step in range(length)
    ]


def _from_squares(mats: list[Any], fields: Fields) -> Room:
    label_of: dict[tuple[int, int], int] = {}
    for label, mat in enumerate(mats):
        for square in _squares_of(mat, fields):
            if label_of.setdefault(square, label) != label:
                raise ValueError(f"mats: the square {list(square)} is listed twice")
    first = min(map(min, label_of))
    last_row, last_column = map(max, zip(*label_of, strict=True))
    if first not in (0, 1) or max(last_row, last_column) - first >= MAX_SIDE:
        raise ValueError(f"mats: squares count from 0 or 1, and the limit for a side is {MAX_SIDE}")
    rows, columns = range(first, last_row + 1), range(first, last_column + 1)
    room = _from_labels(
        tuple(tuple(label_of.get((row, column)) for column in columns) for row in rows)
    )
    if len(room.mats) != len(mats):
        raise ValueError("mats: the squares of a listed mat don't all join up")
    return room
