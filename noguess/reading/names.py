"""The names of our keys, and what a record's set of keys means. The manual lists the same names."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec

from .model import Fields, GameName, Notice, Reading

NAMES = {
    "id": ("id", "board_id", "puzzle_id", "deal_id", "name"),
    "level": ("level",),
    "mats": ("mats", "areas", "regions", "tiling", "layout", "room"),
    "givens": ("givens", "clues", "problem", "puzzle"),
    "solution": ("solution",),
    "entries": ("entries",),
    "entries_in_order": ("entries_in_order",),
    "clock": ("clock",),
    "rows": ("rows", "deal", "digits", "numbers", "grid", "board", "cells", "squares"),
    "adds_left": ("adds_left", "adds"),
    "hints_left": ("hints_left", "hints"),
    "moves": ("moves",),
    "size": ("size",),
    "width": ("width", "columns", "cols"),
    "height": ("height",),
    "mat_length": ("mat_length", "mat"),
}
"""Of a record that has several names for one key, the first counts and the others are its own."""
PUZZLE_KEYS = ("mats", "givens", "rows")
SIZE_KEYS = ("size", "width", "height", "mat_length")
SQUARE_KEYS = ("value", "state", "removed", "present")
"""Those of a deal's square, which the user may name. The last two may also be beside the deal."""
OUTCOME_KEYS = ("score", "status")
"""What a played game says of its ending. They are kept among its own keys."""

_OF_TATAMI = ("mats", "givens", "solution", "entries", "entries_in_order", "clock", "mat_length")
_OF_PAIRS = ("rows", "adds_left", "hints_left", "moves")
_KINDS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(PUZZLE_KEYS, (list, str)),
    **dict.fromkeys(("width", "height", "mat_length", "adds", "hints"), (int, float, str)),
    **dict.fromkeys(("board_id", "puzzle_id", "deal_id", "name"), (int, float, str)),
    "size": (int, float, str, list),
}
"""By name or by key: with any other kind of value, the member is the user's own."""
MOST_KEYS_NAMED = 12
_LONGEST_NAME, _MOST_SHAPES = 60, 10_000


@lru_cache(maxsize=4096)
def squeezed(spelt: str) -> str:
    """Return a name without its case, spaces, underscores and any note in brackets."""
    return re.sub(r"\([^()]*\)|[\W_]", "", spelt.lower()) if len(spelt) <= _LONGEST_NAME else spelt


_KEY_OF = {squeezed(name): key for key, names in NAMES.items() for name in names}


@dataclass(frozen=True)
class Meaning:
    """What the members of all records with the same keys and kinds of value stand for."""

    names: Mapping[str, str]
    """Our key → the record's name for it."""
    own: Mapping[str, str]
    """The record's name for each of its own keys → the name that it is kept under."""
    game: GameName | None
    """The game that the record is meant to be of."""
    is_whole: bool
    """Whether it has all the grids that a record of that game needs."""
    has_exact_name: bool
    """Whether one of its grids is under our first name for it, or under a declared one."""
    containers: tuple[str, ...]
    """The own keys that have a list or an object, in which a record could be nested."""
    fault: str | None
    is_clean: bool
    """Whether the members are all ours, and under our own keys already."""


class Around(msgspec.Struct, frozen=True):
    """What a wrapper, a title or a sheet's name says of all the records in it."""

    fields: Fields = {}
    """Under our keys."""
    declared: Fields = {}
    """Under the names that the user has declared."""
    own: Fields = {}

    def within(self, inner: "Around") -> "Around":
        return Around(
            self.fields | inner.fields, self.declared | inner.declared, self.own | inner.own
        )

    def without_id(self) -> "Around":
        """One name can't be that of several records."""
        fields = {key: value for key, value in self.fields.items() if key != "id"}
        return Around(fields, self.declared, self.own)


class RawRecord(msgspec.Struct, gc=False):
    """The members of one record as a file spells them, or why there are none."""

    line: int
    members: Fields
    meaning: Meaning | None = None
    around: Around | None = None
    problem: str | None = None
    sheet: str = ""


Item = RawRecord | Notice


def unreadable(line: int, problem: str, name: str | None = None) -> RawRecord:
    """Return a record that stands for something that couldn't be read."""
    return RawRecord(line, {"id": name} if name else {}, problem=problem)


class Names:
    """The names in force: the manual's, and those that the user has declared."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self._mapping = reading, reading.mapping
        self._paths = [path for path in reading.mapping.values() if "." in path]
        self._declared = {
            squeezed(name): key for key, name in reading.mapping.items() if name and key in NAMES
        }
        self._meanings: dict[tuple[object, ...], Meaning] = {}
        self.met: set[str] = set()
        """The keys whose declared names some record has had."""
        self.own: dict[str, None] = {}
        """The first few names of the user's own keys, for a note."""

    def note_own(self, name: str) -> None:
        if len(self.own) <= MOST_KEYS_NAMED:
            self.own[name] = None

    def key_of(self, spelt: str) -> str | None:
        """Return the key of ours that a name may stand for."""
        name = squeezed(spelt)
        if name in self.reading.own_names:
            return None
        return self._declared.get(name) or _KEY_OF.get(name)

    def raw(self, line: int, members: Fields, around: Around | None = None) -> RawRecord:
        """Return the members with their meaning, which is worked out once for each shape."""
        if self._paths:
            members = self._lifted(members)
        shape = (*members, *map(type, members.values()))
        if around:
            members = members | {
                name: value for name, value in around.declared.items() if members.get(name) is None
            }
            shape = (*members, *map(type, members.values()), "mats" in around.fields)
        if (meaning := self._meanings.get(shape)) is None:
            if len(self._meanings) > _MOST_SHAPES:
                self._meanings.clear()
            shares_mats = around is not None and "mats" in around.fields
            meaning = self._meanings[shape] = self._meaning(members, shares_mats)
        return RawRecord(line, members, meaning, around)

    def said_by(self, wrapper: Fields) -> Around:
        """Return what the members of an object around records say of them all."""
        members = self._lifted(wrapper)
        names = self._names(members, is_wrapper=True)
        fields, declared = {}, {}
        for key, name in names.items():
            if self._is_declared(name):
                declared[name] = members[name]
            elif key not in ("givens", "rows") and members[name] is not None:
                fields[key] = members[name]
        used = names.values()
        return Around(
            fields, declared, {name: members[name] for name in members if name not in used}
        )

    def _is_declared(self, spelt: str) -> bool:
        return squeezed(spelt) in self._declared

    def _lifted(self, members: Fields) -> Fields:
        """Move each value that the user has named by a dotted path to the top, under that path."""
        for path in self._paths:
            members = _lifted(members, path.split("."), path) or members
        return members

    def _candidates(self, key: str, members: Fields) -> Iterator[str]:
        """Yield the record's names that could stand for a key, the one that counts first."""
        if self._mapping.get(key) == "":
            return
        usual = [name for name in NAMES[key] if not self._is_declared(name)]
        for name in filter(None, [self._mapping.get(key), *usual]):
            kinds = None if name == self._mapping.get(key) else _KINDS.get(name, _KINDS.get(key))
            for spelt, value in members.items():
                is_named = squeezed(spelt) == squeezed(name) and self.key_of(spelt) == key
                if is_named and (kinds is None or value is None or type(value) in kinds):
                    yield spelt

    def _names(self, members: Fields, is_wrapper: bool = False) -> dict[str, str]:
        """Return the record's name for each of our keys that it has."""
        names = {}
        for key in NAMES:
            candidates = list(self._candidates(key, members))
            filled = [name for name in candidates if members[name] is not None]
            if candidates and self._is_declared(candidates[0]):
                names[key] = candidates[0]
            elif filled or (candidates and key not in PUZZLE_KEYS):
                names[key] = (filled or candidates)[0]
        self._add_names_by_context(names, members, is_wrapper)
        self.met.update(key for key, name in names.items() if self._is_declared(name))
        return names

    def _add_names_by_context(
        self, names: dict[str, str], members: Fields, is_wrapper: bool
    ) -> None:
        """Beside mats, `grid` and its like are givens; `depth` and a number of `rows` are sizes."""
        is_loosely_named = "rows" in names and squeezed(names["rows"]) != "rows"
        if "mats" in names and "givens" not in names and is_loosely_named:
            names["givens"] = names.pop("rows")
        spelt = {squeezed(name): name for name in members if self.key_of(name) or name == "depth"}
        if "areas" in spelt and "depth" in spelt and "mat_length" not in self._mapping:
            names.setdefault("mat_length", spelt["depth"])
        has_grid = is_wrapper or not names.keys().isdisjoint(PUZZLE_KEYS)
        counts_rows = "rows" in spelt and type(members[spelt["rows"]]) is int
        if has_grid and counts_rows and "height" not in self._mapping:
            names.setdefault("height", spelt["rows"])

    def _meaning(self, members: Fields, shares_mats: bool) -> Meaning:
        names = self._names(members)
        grids = {
            key: name
            for key, name in names.items()
            if key in PUZZLE_KEYS and members[name] is not None
        }
        is_board = self._is_board(grids, members, shares_mats)
        game, fault = None, _repeat_fault(members, names)
        if is_board and squeezed(grids.get("rows", "")) == "rows":
            fault = "the record has both a board and the rows of a deal"
        if grids:
            is_deal = "rows" in grids and not is_board
            game = GameName.PAIRS if is_deal else GameName.TATAMI
            others = _OF_TATAMI if is_deal else _OF_PAIRS
            names = {key: name for key, name in names.items() if key not in others}
        own = {
            name: f"own_{name}" if self._is_replaced(name, names) else name
            for name, value in members.items()
            if name not in names.values() and not (value is None and self.key_of(name))
        }
        searched = (name for name in own if squeezed(name) not in self.reading.own_names)
        return Meaning(
            names=names,
            own=own,
            game=game,
            is_whole=is_board or "rows" in grids,
            has_exact_name=any(
                squeezed(name) == key or self._is_declared(name) for key, name in grids.items()
            ),
            containers=tuple(name for name in searched if type(members[name]) in (list, dict)),
            fault=fault,
            is_clean=len(names) == len(members) and all(key == name for key, name in names.items()),
        )

    def _is_board(self, grids: Mapping[str, str], members: Fields, shares_mats: bool) -> bool:
        """Return whether a record has both grids of a board. Its wrapper may have the mats."""
        if "givens" not in grids:
            return "mats" in grids and not self.reading.needs_givens
        # In puzzlekit's data set, one text has both.
        has_both = squeezed(grids["givens"]) == "problem" and type(members[grids["givens"]]) is str
        return "mats" in grids or has_both or (shares_mats and "rows" not in grids)

    def _is_replaced(self, spelt: str, names: Mapping[str, str]) -> bool:
        """Whether an own key would be read as ours, but for what the user has declared."""
        key = _KEY_OF.get(squeezed(spelt))
        if key is None:
            return False
        if squeezed(spelt) in self.reading.own_names or self._mapping.get(key) == "":
            return True
        return key in names and self._is_declared(names[key])


def _repeat_fault(members: Fields, names: Mapping[str, str]) -> str | None:
    for key, name in names.items():
        for other, value in members.items():
            if other != name and squeezed(other) == squeezed(name) and value is not None:
                return f"the record gives its {key} twice, as {name!r} and as {other!r}"
    return None


def _lifted(members: Any, path: list[str], name: str) -> Fields | None:
    """Return a copy with the value at `path` moved to `name`, or None if there is no value."""
    if isinstance(members, list):
        members = {str(index): item for index, item in enumerate(members)}
    if not isinstance(members, dict) or path[0] not in members:
        return None
    rest = {key: value for key, value in members.items() if key != path[0]}
    if len(path) == 1:
        return rest | {name: members[path[0]]}
    if (inner := _lifted(members[path[0]], path[1:], name)) is None:
        return None
    value = inner.pop(name)
    return rest | ({path[0]: inner} if inner else {}) | {name: value}
