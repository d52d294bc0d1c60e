"""A record's entries: a grid of what a player has written, or a list of it in order."""

from typing import Any

from tatami_logic import Board, Entry, Room
from tatami_logic.model.terms import Mark

from ... import limits
from ..model import Fields, Reading
from .boards import read_grid
from .cells import decoded, shown, whole_number
from .mats import read_square

_FORMS = "[row, column, number], or an object with those keys"


def read_entries(
    fields: Fields, room: Room, reading: Reading
) -> tuple[tuple[Mark, ...], tuple[Entry, ...] | None]:
    """Return the numbers written, the latest last; and the solve, if it is listed in order."""
    numbers, solve = None, None
    for key in ("entries", "entries_in_order"):
        if (value := fields.get(key)) in (None, ""):
            continue
        value = decoded(value) if isinstance(value, str) else value
        if _is_listed(value, room):
            if len(value) > limits.ENTRIES:
                raise ValueError(f"{key}: over {limits.ENTRIES:,} of them, which is the limit")
            solve = tuple(
                _entry(item, room, f"{key}: entry {place}") for place, item in enumerate(value, 1)
            )
            written = _latest(solve)
        else:
            written = Board(room, read_grid(value, room, key, reading)).numbers
        if numbers not in (None, written):
            raise ValueError("entries and entries_in_order don't agree; remove the outdated one")
        numbers = written
    return tuple((*square, number) for square, number in (numbers or {}).items()), solve


def _latest(solve: tuple[Entry, ...]) -> dict[tuple[int, int], int]:
    numbers: dict[tuple[int, int], int] = {}
    for entry in solve:
        if not entry.remove:
            numbers.pop(entry.square, None)
            numbers[entry.square] = entry.number
    return numbers


def _is_listed(value: Any, room: Room) -> bool:
    """In a room three wide, lists of three are a grid only if one of them has a blank."""
    if not isinstance(value, list) or not all(isinstance(item, list | dict) for item in value):
        return False
    if len(value) != room.height or any(len(item) != room.width for item in value):
        return (
            not value
            or isinstance(value[0], dict)
            or len(value[0]) != room.width
            or room.width == 3
        )
    if any(isinstance(item, dict) for item in value):
        return True
    return room.width == 3 and all(
        type(part) is int and part > 0 for item in value for part in item
    )


def _entry(item: Any, room: Room, what: str) -> Entry:
    place: Any
    rule, remove = None, None
    if isinstance(item, dict):
        place, stated = item, item.get("number", item.get("value"))
        rule, remove = (
            item.get("rule", item.get("technique")),
            item.get("remove", item.get("removed")),
        )
    elif isinstance(item, list) and len(item) == 3:
        place, stated = item[:2], item[2]
    else:
        stated = None
    if stated is None:
        raise ValueError(f"{what}: expected {_FORMS}, not {shown(item)}")
    square, number = read_square(place, what), whole_number(stated, what) or 0
    if square in room.mat_of and not number:
        raise ValueError(f"{what}: numbers count from 1; if 0 is an erasure, leave that entry out")
    if square not in room.mat_of or not 1 <= number <= room.mat_length:
        raise ValueError(
            f"{what}: {shown(item)} doesn't fit the board, whose squares and numbers count from 1"
        )
    if remove and type(remove) is not bool:
        raise ValueError(f"{what}: remove must be true or false, not {shown(remove)}")
    if rule is not None and (type(rule) not in (str, int) or len(str(rule)) > limits.ID_LENGTH):
        raise ValueError(f"{what}: rule must be a short name, not {shown(rule)}")
    return Entry(*square, number, None if rule is None else str(rule).strip() or None, bool(remove))
