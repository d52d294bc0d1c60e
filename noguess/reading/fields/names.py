"""The one table of key names, for JSON, CSV headers, titles and wrappers alike."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from pairs_logic.game.rules import MAX_COLUMNS, MAX_SQUARES

from ..model import Fields
from ..syntax.json_values import Object
from .cells import as_count, as_sides, shown
from .leftovers import is_grid


class Rank(IntEnum):
    EXACT = 0
    """Our own name, however it is cased or spaced."""
    SYNONYM = 1
    """Means the same, if its value is of that kind."""
    LOOSE = 2
    """Likewise, but gives way to a better name."""


# Each key, its synonyms, and its loose names.
_NAMES = {
    "id": ("", "board_id puzzle_id deal_id name"),
    "level": ("", ""),
    "clock": ("", ""),
    "mats": ("areas regions tiling", "layout room"),
    "givens": ("clues problem puzzle", ""),
    "solution": ("", ""),
    "entries": ("", ""),
    "entries_in_order": ("", ""),
    "rows": ("deal", "digits numbers grid board cells squares"),
    "adds_left": ("", "adds"),
    "hints_left": ("", "hints"),
    "moves": ("", ""),
    "size": ("", ""),
    "width": ("columns cols", ""),
    "height": ("", ""),
    "mat_length": ("", "mat mat_size"),
}
KEYS = tuple(_NAMES)
PUZZLE_KEYS = ("mats", "givens", "rows")
GRID_KEYS = (*PUZZLE_KEYS, "solution", "entries", "entries_in_order")
SIZE_KEYS = ("size", "width", "height", "mat_length")
SQUARE_KEYS = {
    "row": ("row", "r", "y"),
    "column": ("column", "col", "c", "x"),
    "value": ("value", "number", "digit", "val", "num", "v", "n"),
    "removed": ("removed", "cleared", "matched", "crossed", "crossedout", "deleted", "gone"),
    "live": ("active", "alive", "live"),
    "state": ("state", "status"),
    "index": ("index", "idx"),
    "length": ("length", "len", "size"),
    "across": ("horizontal", "across", "horiz"),
    "down": ("vertical", "upright", "down", "vert"),
    "direction": ("direction", "dir", "orientation", "orient"),
    "corner": ("start", "corner", "origin", "from", "pos", "position"),
    "squares": ("cells", "squares"),
}
"""The keys of a square, or of a mat, that is an object."""
MAPPABLE = (*KEYS, "value", "removed", "score", "status")
_LONGEST_NAME = 60
_MISSING = object()


class Name(NamedTuple):
    rank: Rank
    order: int
    key: str


def squeezed(spelt: str) -> str:
    """Without its case, spaces, underscores and any note in brackets."""
    return re.sub(r"\([^()]*\)|[\W_]", "", spelt.lower())


_BY_SPELLING = {
    squeezed(spelt): Name(rank, KEYS.index(key) * 100 + index, key)
    for key, others in _NAMES.items()
    for rank, spellings in zip(Rank, (key, *others), strict=True)
    for index, spelt in enumerate(spellings.split())
}


@lru_cache(maxsize=4096)
def name_of(spelt: str) -> Name | None:
    return _BY_SPELLING.get(squeezed(spelt)) if len(spelt) <= _LONGEST_NAME else None


def key_of(spelt: str, loosest: Rank = Rank.LOOSE) -> str | None:
    name = name_of(spelt)
    return name.key if name and name.rank <= loosest else None


@lru_cache(maxsize=4096)
def near_miss(spelt: str) -> str | None:
    """The key that this may be a slip for."""
    if len(spelt) > _LONGEST_NAME or name_of(spelt):
        return None
    wanted = [key for key in KEYS if key not in (*SIZE_KEYS, "clock")]
    return next(iter(get_close_matches(spelt.lower(), wanted, 1, 0.75)), None)


def fits(key: str, value: Any) -> bool:
    """Whether a value is of the kind that the key takes."""
    if key == "rows" and isinstance(value, list) and value and isinstance(value[0], dict):
        return is_grid(value) or "value" in square_fields(value[0], {})
    if key in GRID_KEYS:
        return is_grid(value)
    if key == "id":
        return type(value) in (str, int)
    if key == "clock":
        return type(value) in (str, int, float)
    if key == "moves":
        return isinstance(value, str | list)
    if key == "size" and (sides := as_sides(value)):
        return not isinstance(value, dict) or max(sides) <= MAX_COLUMNS  # else in pixels
    count = as_count(value)
    return count is not None and count <= (MAX_COLUMNS if key in SIZE_KEYS[1:] else MAX_SQUARES)


def is_record(members: Fields, mapping: Mapping[str, str], loosest: Rank = Rank.LOOSE) -> bool:
    """Whether it is meant as a board or a deal."""
    if any(has_member(members, mapping[key]) for key in PUZZLE_KEYS if mapping.get(key)):
        return True
    for spelt, value in members.items():
        name = name_of(spelt)
        if name and name.key in PUZZLE_KEYS and name.rank <= loosest:
            is_height = name.key == "rows" and type(value) is int and fits("height", value)
            if fits(name.key, value) if name.rank else not is_height:
                return True
    return False


def short_deal_in(members: Fields) -> str | None:
    """The key of a few squares that pass for a deal only once the user has said it is Pairs."""
    keys = (key for key, value in members.items() if key_of(key) == "rows" and value)
    squares = (key for key in keys if re.fullmatch(r"(None|[-\d.\[\]', /])+", str(members[key])))
    found = [key for key in squares if isinstance(members[key], list | str)]
    return max(found, key=lambda key: len(members[key]), default=None)


def sorted_out(
    members: Fields, mapping: Mapping[str, str], in_table: bool, mapped_around: Fields
) -> tuple[Fields, Fields, set[str]]:
    """A record's fields under our keys; its other members; and which of those the mapping replaces.

    A contradiction is a ValueError.
    """
    user_keys, replaced = dict(members), set()
    # Beside `areas`, a depth is a mat's length; elsewhere it may be anything.
    fields = taken_out(
        user_keys, {"mat_length": "depth", **mapping} if "areas" in user_keys else mapping
    )
    fields = mapped_around | stated(fields) if mapped_around else fields
    settled = {key for key in mapping if key in fields or in_table or not mapping[key]}
    for name, spelt in _in_order(tuple(user_keys)):
        key, value = _meant(name, user_keys[spelt], members, fields), user_keys[spelt]
        earlier = fields.get(key)
        if key in settled:
            replaced.add(spelt)
        elif _is_ours(name.rank, key, value, earlier, in_table):
            if earlier is None:
                fields[key] = value
            elif value not in (None, earlier):
                raise ValueError(
                    f"the record gives its {key} twice, the second time as {shown(spelt)}"
                )
            del user_keys[spelt]
    return fields, user_keys, replaced


@lru_cache(maxsize=64)
def _in_order(keys: tuple[str, ...]) -> list[tuple[Name, str]]:
    return sorted((name, spelt) for spelt in keys if (name := name_of(spelt)))


def keys_by_spelling(mapping: Mapping[str, str]) -> dict[str, str]:
    """Our key for each of the user's names, `squeezed`."""
    return {squeezed(spelt): key for key, spelt in mapping.items() if spelt}


def stated(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value is not None}


def taken_out(members: Fields, mapping: Mapping[str, str]) -> Fields:
    """What the user's mapping names, under our keys."""
    found = {key: _lifted(members, path) for key, path in mapping.items() if path and key in KEYS}
    return {key: value for key, value in found.items() if value is not _MISSING}


def repeat_fault(members: Object, mapping: Mapping[str, str]) -> str | None:
    named = {squeezed(part) for path in mapping.values() for part in path.split(".") if part}
    for key in members.repeated:
        is_a_grid = key_of(key) in PUZZLE_KEYS and is_grid(members[key])
        if is_a_grid or key_of(key, Rank.SYNONYM) or squeezed(key) in named:
            return f"the key {key!r} comes twice; have two records run together?"
    return None


def _meant(name: Name, value: Any, members: Fields, fields: Fields) -> str:
    """`grid` beside mats is the givens, and `rows: 8` beside any grid is a height."""
    if name.key != "rows":
        return name.key
    if name.rank is Rank.LOOSE:
        return "givens" if "mats" in fields else "rows"
    grids = (key_of(spelt) in PUZZLE_KEYS and is_grid(members[spelt]) for spelt in members)
    return "height" if fits("height", value) and any(grids) else "rows"


def _is_ours(rank: Rank, key: str, value: Any, earlier: Any, in_table: bool) -> bool:
    """Our own names and a table's headers are taken at their word; others may be the user's."""
    if earlier is not None and rank is Rank.LOOSE:
        return False
    if rank is Rank.EXACT and key not in SIZE_KEYS:
        return True
    return (in_table and key in GRID_KEYS and earlier is None) or fits(key, value)


def has_member(members: Fields, path: str) -> bool:
    return _lifted(dict(members), path) is not _MISSING


def _lifted(members: Fields, path: str) -> Any:
    """Take out the value at a key, or at a dotted path. Inner objects are copied, not changed."""
    alike = (member for member in members if member == path or squeezed(member) == squeezed(path))
    if (spelt := path if path in members else next(alike, None)) is not None:
        return members.pop(spelt)
    first, dot, rest = path.partition(".")
    outer = members.get(first)
    if not dot or not isinstance(outer, dict | list):
        return _MISSING
    inner = (
        dict(outer)
        if isinstance(outer, dict)
        else {str(index): item for index, item in enumerate(outer)}
    )
    if (value := _lifted(inner, rest)) is not _MISSING:
        members[first] = inner
        if not inner:
            del members[first]
    return value


def square_fields(square: Fields, mapping: Mapping[str, str]) -> Fields:
    """A square's or a mat's members under the keys of `SQUARE_KEYS`."""
    spelt = {squeezed(key).removeprefix("is"): value for key, value in square.items()}
    fields = {
        key: spelt[found]
        for key, names in SQUARE_KEYS.items()
        if (found := next((name for name in names if name in spelt), None))
    }
    return fields | {
        key: square[mapping[key]]
        for key in fields.keys() | {"value", "removed"}
        if mapping.get(key) in square
    }


def members_found(members: Fields, within: str = "", depth: int = 3) -> list[str]:
    """Keys as `--columns` takes them, for a message."""
    found = []
    for key, value in list(members.items())[:12]:
        if isinstance(value, list) and value and isinstance(value[0], dict) and depth:
            found += members_found(value[0], "", depth - 1)  # each may be a record
        elif isinstance(value, dict) and value and depth:
            found += members_found(value, f"{within}{key}.", depth - 1)
        else:
            found.append(f"{within}{key}"[:_LONGEST_NAME])
    return list(dict.fromkeys(found))[:12]
