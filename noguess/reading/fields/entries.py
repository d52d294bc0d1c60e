"""A record's entries: a grid of what a player has written, or a list of it in order."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from tatami_logic import Board, Entry, Room
from tatami_logic.model.terms import Mark

from ... import limits
from ..model import Fields, Reading
from .cells import shown, unpacked, whole_number
from .names import square_fields
from .tatami_fields import read_grid

_FORMS = "[row, column, number], or an object with those keys"
_RULE_KEYS, _REMOVE_KEYS = ("rule", "technique"), ("remove", "removed")
_REMOVING = re.compile("remov|elimin|exclu|strike|eras|delet", re.IGNORECASE)
_NAMED_SQUARE = re.compile(r"r\d+c\d+", re.IGNORECASE)


def read_entries(
    fields: Fields, room: Room, reading: Reading, note: Callable[[str], None]
) -> tuple[tuple[Mark, ...], tuple[Entry, ...] | None]:
    """The numbers written, the latest last; and the solve, if the entries are listed in order."""
    numbers, solve = None, None
    for key in ("entries", "entries_in_order"):
        if (value := fields.get(key)) in (None, ""):
            continue
        if (listed := _as_list(value, room, key)) is not None:
            solve = tuple(
                _entry(item, room, f"{key}: entry {place}", note)
                for place, item in enumerate(listed, 1)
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


def _as_list(value: Any, room: Room, key: str) -> list[Any] | None:
    """None for a grid."""
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            value = msgspec.json.decode(value, type=list)
    if not isinstance(value := unpacked(value), list):
        return None
    if len(value) > limits.ENTRIES:
        raise ValueError(f"{key}: over {limits.ENTRIES:,} of them, which is the limit")
    if any(isinstance(item, dict) or _NAMED_SQUARE.match(str(item)) for item in value):
        return value
    if not all(isinstance(item, list) for item in value):
        return None
    is_grid = len(value) == room.height and {len(item) for item in value} != {3}
    is_grid |= (len(value), 3) == (room.height, room.width)
    return None if is_grid or (value and len(value[0]) == room.width != 3) else value


def _entry(item: Any, room: Room, what: str, note: Callable[[str], None]) -> Entry:
    rule, remove, parts = None, None, item
    if isinstance(item, dict):
        spellings, unused = _spellings(tuple(item))
        *parts, rule, remove = (item.get(spelt) for spelt in spellings)
        for key in unused if remove is None else ():
            if item[key] and _REMOVING.search(f"{key} {item[key]}"):
                raise ValueError(
                    f"{what}: {shown(key)} may mark a removal; say so with remove: true or false"
                )
        if unused:
            note(f"its entries have keys that aren't used: {', '.join(key[:60] for key in unused)}")
    if not isinstance(parts, list) or len(parts) != 3 or None in parts:
        raise ValueError(f"{what}: expected {_FORMS}, not {shown(item)}")
    row, column, number = (whole_number(part, what) or 0 for part in parts)
    if (row, column) in room.mat_of and not number:
        raise ValueError(f"{what}: numbers count from 1; if 0 is an erasure, leave that entry out")
    if (row, column) not in room.mat_of or not 1 <= number <= room.mat_length:
        raise ValueError(
            f"{what}: {shown(parts)} doesn't fit the board, whose squares and numbers count from 1"
        )
    if remove and type(remove) is not bool:
        raise ValueError(f"{what}: remove must be true or false, not {shown(remove)}")
    if rule is not None and (type(rule) not in (str, int) or len(str(rule)) > limits.ID_LENGTH):
        raise ValueError(f"{what}: rule must be a short name, not {shown(rule)}")
    return Entry(row, column, number, None if rule in (None, "") else str(rule), bool(remove))


@lru_cache(maxsize=64)
def _spellings(keys: tuple[str, ...]) -> tuple[list[str | None], list[str]]:
    """An object's own names for its row, column, number, rule and remove; and its other keys."""
    named = square_fields({key: key for key in keys}, {})
    spellings = [named.get(key) for key in ("row", "column", "value")]
    for names in (_RULE_KEYS, _REMOVE_KEYS):
        spellings.append(next((name for name in names if name in keys), None))
    return spellings, [key for key in keys if key not in spellings][:12]
