"""A result's keys, from its struct: the same for JSON, CSV and the report's files.

A field is a key, unless its annotation says more: see `rounded`, `Inline` and `OwnKeys`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec import inspect as types
from msgspec.structs import asdict

from noguess_core.statistics.estimate import Estimate

Part = TypeVar("Part")
Inline = Annotated[Part, Meta(extra={"inline": True})]
"""Another result, whose keys stand among this one's. Of two with one name, the first is kept."""
OwnKeys = Mapping[str, Any] | UnsetType
"""The field `own`: the user's keys, after ours. One with a name of ours gets `own_` before it."""


def rounded(form: str) -> Meta:
    """Mark a figure to be rounded on output. An `Estimate` also gets an `_interval` key."""
    return Meta(extra={"form": form})


class Result(Struct, frozen=True):
    """One result of a call. Each of its keys is also an attribute."""

    NOT_IN_CSV: ClassVar[str] = ""

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("_") or name not in (keys := keyed(self)):
                raise AttributeError(f"{type(self).__name__} has no key {name!r}")
            return keys[name]


class _Field(NamedTuple):
    name: str
    kind: types.Type
    """What it holds, when it isn't None."""
    form: str | None
    is_inline: bool

    @property
    def result(self) -> type[Result] | None:
        """The kind of result that it holds, by itself or under each player's name."""
        kind = self.kind.value_type if isinstance(self.kind, types.DictType) else self.kind
        return (
            kind.cls
            if isinstance(kind, types.StructType) and issubclass(kind.cls, Result)
            else None
        )

    @property
    def is_estimate(self) -> bool:
        return isinstance(self.kind, types.NamedTupleType) and self.kind.cls is Estimate


@cache
def _fields(result: type[Result]) -> list[_Field]:
    described, fields = types.type_info(result), []
    assert isinstance(described, types.StructType)
    for field in described.fields:
        kind, extra = field.type, dict[str, Any]()
        if isinstance(kind, types.Metadata):
            extra, kind = kind.extra or {}, kind.type
        if isinstance(kind, types.UnionType):
            kind = next(member for member in kind.types if not isinstance(member, types.NoneType))
        fields.append(_Field(field.name, kind, extra.get("form"), "inline" in extra))
    return fields


@cache
def _special(result: type[Result]) -> dict[str, _Field]:
    """Return the fields that don't go out as they are."""
    return {
        field.name: field
        for field in _fields(result)
        if field.form or field.result or field.name == "own"
    }


def encodable(results: Sequence[Result]) -> Sequence[Result | dict[str, Any]]:
    """Return results for msgspec to encode. It is quickest on a struct that can go as it is."""
    if not any(map(_special, set(map(type, results)))):
        return results
    return list(map(keyed, results))


def keyed(result: Result) -> dict[str, Any]:
    """Return a result's keys with their values."""
    special, keys = _special(type(result)), dict[str, Any]()
    for name, value in asdict(result).items():
        if value is UNSET:
            continue
        if name not in special:
            keys[name] = value
        elif name == "own":
            keys |= _renamed(value, _our_names(type(result)))
        else:
            keys = {**keys, **_keys_of(special[name], value), **keys}
    return keys


def _keys_of(field: _Field, value: Any) -> dict[str, Any]:
    def figure(number: float) -> float:
        return float(format(number, field.form or "")) + 0.0  # never a negative zero

    if field.is_inline and field.result:
        return dict.fromkeys(_paths(field.result, ())) if value is None else keyed(value)
    if isinstance(value, Estimate):
        interval = figure(value.low), figure(value.high)
        return {field.name: figure(value.value), f"{field.name}_interval": interval}
    if value is None:
        return dict.fromkeys(_paths_of(field, ())) if field.is_estimate else {field.name: None}
    if isinstance(value, Mapping):
        return {field.name: {player: keyed(item) for player, item in value.items()}}
    return {field.name: keyed(value) if field.result else figure(value)}


@cache
def _our_names(result: type[Result]) -> frozenset[str]:
    return frozenset(_paths(result, ()))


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


def csv_columns(*results: type[Result], players: Iterable[str] = ()) -> list[str]:
    """List the CSV columns for these results. A dot leads into a nested one: `players.regular`."""
    paths = [path for result in results for path in _paths(result, tuple(players))]
    left_out = {name for result in results for name in result.NOT_IN_CSV.split()}
    # Every CSV has the columns that an invalid record needs.
    known = dict.fromkeys([*paths, "id", "verdict", "reason"])
    return [path for path in known if path.partition(".")[0] not in left_out]


def _paths(result: type[Result], players: Sequence[str]) -> Iterator[str]:
    for field in _fields(result):
        if field.name != "own":
            yield from _paths_of(field, players)


def _paths_of(field: _Field, players: Sequence[str]) -> list[str]:
    name, kind = field.name, field.kind
    inner = list(_paths(field.result, players)) if field.result else []
    if field.is_estimate:
        return [name, f"{name}_interval"]
    if not isinstance(kind, types.DictType):
        return inner if field.is_inline else [f"{name}.{path}" for path in inner] or [name]
    if inner:
        return [f"{name}.{player}.{path}" for player in players for path in inner]
    if isinstance(kind.key_type, types.EnumType):
        return [f"{name}.{choice}" for choice in kind.key_type.cls]
    if isinstance(kind.key_type, types.LiteralType):
        return [f"{name}.{choice}" for choice in kind.key_type.values]
    return [name]
