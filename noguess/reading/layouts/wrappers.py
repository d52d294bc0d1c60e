"""What an object that holds records says of them, and whether a record is missing among them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ... import limits
from ..fields.cells import shown
from ..fields.leftovers import grids_within, is_grid, surely_holds_board
from ..fields.names import PUZZLE_KEYS, Rank, fits, key_of, near_miss, squeezed, taken_out
from ..model import Around, Fields, Item, Notice, RawRecord
from ..syntax.json_values import Array, Object, Unopened

SETTINGS = ("config", "settings", "rules", "meta", "metadata")
_ABOUT = ("info", "version", "name", "title", "count", "author", "comment", "debug")
NOTES = (*SETTINGS, *_ABOUT, "next", "previous")
WITH_OBJECTS = (Object, Unopened, Array)
_FAILURE = re.compile(r"fail|error|time[d ]*out|gave up", re.I)
_LONGEST_NUMBER = 20


def name_in(wrapper: Object) -> Any:
    names = (value for key, value in wrapper.items() if key_of(key) == "id" or key == "file")
    return next((value for value in names if fits("id", value)), None)


def said_by(wrapper: Object, mapping: Mapping[str, str]) -> tuple[Around, Fields]:
    """What it, or the settings in it, says of all its records; and its other members."""
    rest, shared = dict(wrapper), Fields()
    mapped = taken_out(rest, mapping)
    for spelt, value in rest.items():
        if squeezed(spelt) in SETTINGS and isinstance(value, dict):
            said = ((key, setting) for key, setting in _said(value) if fits(key, setting))
            shared |= {key: setting for key, setting in said if key not in ("id", "size", "height")}
    counts = [len(value) for value in rest.values() if isinstance(value, list | dict)]
    counting = [key for key in rest if squeezed(key) in ("size", "rows") and rest[key] in counts]
    shared |= _said({key: rest[key] for key in rest if key not in counting})
    shared = {key: shared[key] for key in shared if key not in mapped and mapping.get(key) != ""}
    rest = {
        key: value
        for key, value in rest.items()
        if key_of(key) not in shared or isinstance(value, WITH_OBJECTS) or surely_holds_board(value)
    }
    figures = {key: rest[key] for key in rest if type(rest[key]) is int and key not in NOTES}
    return Around(shared, mapped, figures), rest


def _said(members: Fields) -> Iterator[tuple[str, Any]]:
    for spelt, value in members.items():
        key = "height" if key_of(spelt, Rank.EXACT) == "rows" else key_of(spelt)
        is_label = key == "id" and not key_of(spelt, Rank.EXACT)
        if key is None or key in PUZZLE_KEYS or is_label or isinstance(value, WITH_OBJECTS):
            continue
        if fits(key, value) or (key == "level" and value is not None):
            yield key, value


def beside_records(
    line: int, unused: Fields, holders: dict[str, bool], is_inner: bool
) -> Iterator[Item]:
    """A wrapper's other members. `holders` says of each key with records if it names one."""
    patterns, are_named = set(map(_pattern, holders)), any(holders.values())
    for key, value in unused.items():
        is_note = squeezed(key) in NOTES or bool(_FAILURE.search(key) and not value)
        if is_note:
            could_be_one = (
                isinstance(value, str) and is_grid(value) and len(value) > _LONGEST_NUMBER
            )
        elif are_named:
            could_be_one = _is_in_place_of_one(value, is_inner or len(holders) > 1, is_inner)
        else:
            could_be_one = _has_rows(value) or (
                _tells_of_failure(value) and not _FAILURE.search(key)
            )
        if could_be_one or _pattern(key) in patterns or surely_holds_board({key: value}):
            problem = f"{shown(key)} stands among records, but isn't one: {shown(value)}"
            yield RawRecord(getattr(value, "line", line), {"id": key[: limits.ID_LENGTH]}, problem)
        elif not is_note and _is_worth_a_look(value):
            yield Notice(line, f"skipped the key {key[:60]!r}, which holds no record")


def _is_worth_a_look(value: Any) -> bool:
    if isinstance(value, Object):  # a few words about the file are not
        return any(
            isinstance(inner, list | dict | Unopened) or is_grid(inner) for inner in value.values()
        )
    return value is None or isinstance(value, WITH_OBJECTS) or grids_within(value) > 0


def _tells_of_failure(value: Any) -> bool:
    if isinstance(value, list):
        return bool(value) and all(inner is None or _tells_of_failure(inner) for inner in value)
    if isinstance(value, dict):
        return any(_FAILURE.search(key) and inner for key, inner in value.items())
    return isinstance(value, str) and len(value.split()) < 6 and bool(_FAILURE.search(value))


def _is_in_place_of_one(value: Any, among_many: bool, is_inner: bool) -> bool:
    """Such as what a generator leaves under a record's name when it fails."""
    if value is False:
        return among_many
    if value is None or value in ([], {}, "") or grids_within(value):
        return True
    if isinstance(value, dict):
        return is_inner or any(
            near_miss(key) or key_of(key) or _FAILURE.search(key) for key in value
        )
    return _tells_of_failure(value) or (isinstance(value, str) and bool(_FAILURE.search(value)))


def _has_rows(value: Any) -> bool:
    """A flat list of small numbers is more likely one for each record."""
    is_flat = isinstance(value, list) and all(len(str(inner)) < 3 for inner in value)
    return not is_flat and grids_within(value) > 0


def _pattern(key: str) -> str:
    """The same for `level 3` and `level 12`, and for a key that came twice."""
    return re.sub(r"[0-9]+", "0", key.partition("#")[0])
