"""A result's keys, worked out from its struct: the same for JSON, CSV and the report's files.

A field is a key, unless its type says more: see `Rounded` and `Inline`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, astuple

from noguess_core.statistics.estimate import Estimate

Part = TypeVar("Part")
Inline = Annotated[Part, "inline"]
"""Another result, whose keys stand among this one's. Of two with one name, the first is kept."""
OwnKeys = Annotated[Mapping[str, Any] | UnsetType, "own"]
"""The field `own`: the user's keys, after ours. One with a name of ours gets `own_` before it."""


class Rounded(NamedTuple):
    """How a float is rounded on output. An `Estimate` also gets a key ending in `_interval`."""

    form: str

    def of(self, value: float) -> float:
        return float(format(value, self.form)) + 0.0  # never a negative zero


class Result(Struct, frozen=True):
    """A result of a command. Its fields give its keys, in their order."""

    NOT_IN_CSV: ClassVar[str] = ""


class _Field(NamedTuple):
    name: str
    kind: Any
    rounded: Rounded | None
    inline: bool
    is_own: bool
    is_plain: bool
    """Whether its value always goes out as it is."""


@cache
def _fields(kind: type[Result]) -> tuple[_Field, ...]:
    hints = get_type_hints(kind, include_extras=True)
    fields = []
    for name in kind.__struct_fields__:
        hint, *marks = (
            get_args(hints[name]) if get_origin(hints[name]) is Annotated else [hints[name]]
        )
        members = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
        hint = next(member for member in members if member not in (NoneType, UnsetType))
        rounded = next((mark for mark in marks if isinstance(mark, Rounded)), None)
        is_plain = not (marks or UnsetType in members or _is_result(hint) or _holds_results(hint))
        fields.append(_Field(name, hint, rounded, "inline" in marks, "own" in marks, is_plain))
    return tuple(fields)


def _is_result(kind: Any) -> bool:
    return get_origin(kind) is None and issubclass(kind, Result)


def _holds_results(kind: Any) -> bool:
    return get_origin(kind) is Mapping and _is_result(get_args(kind)[1])


@cache
def _is_plain(kind: type[Result]) -> bool:
    return not any(
        field.rounded or _is_result(field.kind) or _holds_results(field.kind)
        for field in _fields(kind)
    )


@cache
def _may_be_unset(kind: type[Result]) -> list[str]:
    return [field.name for field in _fields(kind) if not field.is_plain]


def encodable(results: Sequence[Result]) -> Sequence[Result | dict[str, Any]]:
    """For msgspec, which is quickest on a struct that can go as it is."""
    if all(_is_plain(kind) and not hasattr(kind, "own") for kind in set(map(type, results))):
        return results
    return [
        result if _is_plain(type(result)) and not getattr(result, "own", None) else keyed(result)
        for result in results
    ]


def keyed(result: Result) -> dict[str, Any]:
    if not _is_plain(type(result)) or hasattr(result, "own"):
        return _field_by_field(result)
    keys = asdict(result)
    for name in _may_be_unset(type(result)):
        if keys[name] is UNSET:
            del keys[name]
    return keys


def _field_by_field(result: Result) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for field, value in zip(_fields(type(result)), astuple(result), strict=True):
        if field.is_plain:
            keys[field.name] = value
            continue
        name, kind, rounded, inline, is_own, _ = field
        if value is UNSET:
            continue
        if is_own:
            keys |= _renamed(value, _our_names(type(result)))
        elif inline:
            nested = dict.fromkeys(_paths(kind, ())) if value is None else keyed(value)
            keys = {**keys, **nested, **keys}  # of two with one name, the first stays
        elif rounded and kind is Estimate:
            keys[name] = value and rounded.of(value.value)
            keys[f"{name}_interval"] = value and (rounded.of(value.low), rounded.of(value.high))
        elif rounded and value is not None:
            keys[name] = rounded.of(value)
        elif isinstance(value, Result):
            keys[name] = keyed(value)
        elif isinstance(value, dict) and _holds_results(kind):
            keys[name] = {key: keyed(item) for key, item in value.items()}
        else:
            keys[name] = value
    return keys


@cache
def _our_names(kind: type[Result]) -> frozenset[str]:
    return frozenset(_paths(kind, ()))


def _renamed(own: Mapping[str, Any], ours: frozenset[str]) -> Mapping[str, Any]:
    """Put `own_` before each of the user's keys that has a name of ours, until the name is free."""
    if ours.isdisjoint(own):
        return own
    renamed = {}
    for key, value in own.items():
        name = key
        while name in ours or (name != key and name in own):
            name = f"own_{name}"
        renamed[name] = value
    return renamed


def csv_columns(*kinds: type[Result], players: Iterable[str] = ()) -> list[str]:
    """List the CSV columns for these results. A dot leads into a nested one: `players.regular`."""
    paths = [path for kind in kinds for path in _paths(kind, tuple(players))]
    left_out = {name for kind in kinds for name in kind.NOT_IN_CSV.split()}
    # Every CSV has the columns that an invalid record needs.
    known = dict.fromkeys([*paths, "id", "verdict", "reason"])
    return [path for path in known if path.partition(".")[0] not in left_out]


def _paths(kind: type[Result], players: Sequence[str]) -> Iterator[str]:
    for name, hint, _, inline, is_own, _ in _fields(kind):
        if is_own:
            continue
        if hint is Estimate:
            yield from (name, f"{name}_interval")
        elif _is_result(hint):
            yield from (path if inline else f"{name}.{path}" for path in _paths(hint, players))
        elif _holds_results(hint):
            inner = list(_paths(get_args(hint)[1], players))
            yield from (f"{name}.{player}.{path}" for player in players for path in inner)
        elif get_origin(hint) is Mapping and (choices := _choices(get_args(hint)[0])):
            yield from (f"{name}.{choice}" for choice in choices)
        else:
            yield name


def _choices(kind: Any) -> Sequence[object]:
    if get_origin(kind) is Literal:
        return get_args(kind)
    return list(kind) if issubclass(kind, Enum) else ()
