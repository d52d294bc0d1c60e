"""A JSON array that is a record by itself, as the user has said of which game it is."""

from typing import Any

from ..model import Fields, GameName, Reading
from ..syntax.json_text import Node
from ..values.mats import read_room


def bare_record(node: Node, reading: Reading) -> Fields | None:
    """Return the members of the record that an array, or a text in an array, stands for."""
    if reading.game is None or not node.is_small or node.is_object:
        return None
    if reading.game is GameName.TATAMI:
        return None if node.contains(b"{") else _two_grids(node.value())
    if node.contains(b"{") and not node.contains(
        f'"{reading.mapping.get("value") or "value"}"'.encode()
    ):
        return None
    value = node.value()
    if isinstance(value, str):
        return {"rows": value} if _is_whole_deal(value, reading) else None
    if not (isinstance(value, list) and value) or any(
        _is_whole_deal(row, reading) for row in value
    ):
        return None
    squares = [square for row in value for square in (row if isinstance(row, list) else [row])]
    return {"rows": value} if all(_is_square(square, reading) for square in squares) else None


def _is_whole_deal(value: Any, reading: Reading) -> bool:
    if isinstance(value, str):
        return "/" in value or len(value.replace(" ", "")) >= reading.shortest_whole_deal
    if not isinstance(value, list):
        return False
    has_rows = any(isinstance(row, list) or (isinstance(row, str) and row[2:]) for row in value)
    return has_rows or len(value) >= reading.shortest_whole_deal


def _is_square(value: Any, reading: Reading) -> bool:
    return not isinstance(value, dict) or (reading.mapping.get("value") or "value") in value


def _two_grids(value: Any) -> Fields | None:
    """Read mats and givens in either order, and perhaps a solution after them."""
    if not (isinstance(value, list) and len(value) in (2, 3)):
        return None
    first, second, *rest = value
    solution = {"solution": rest[0]} if rest else {}
    if _is_room(first) == _is_room(second):
        return None
    mats, givens = (first, second) if _is_room(first) else (second, first)
    return {"mats": mats, "givens": givens} | solution


def _is_room(grid: Any) -> bool:
    try:
        read_room({"mats": grid})
    except ValueError:
        return False
    return True
