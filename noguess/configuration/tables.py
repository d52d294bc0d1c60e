"""The config's tables, checked by msgspec against their data classes. An error names the key."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from enum import Enum
from math import isfinite
from typing import Any, TypeVar

import msgspec

from .. import ranges
from .bands import Band

Section = TypeVar("Section")
Toml = dict[str, Any]


class SettingError(ValueError):
    """Its message starts with the setting's full name."""


def changed(defaults: Section, changes: object, where: str) -> Section:
    """A data class with some fields changed, each checked against its type."""
    if not isinstance(changes, dict):
        raise SettingError(f"{where}: expected a table of settings")
    values = dict(vars(defaults))
    check_keys(changes, values, where)
    for key, value in changes.items():
        kind = type(values[key])
        if issubclass(kind, Enum) and value not in [choice.value for choice in kind]:
            choices = ", ".join(choice.value for choice in kind)
            raise SettingError(
                f"{where}.{key}: expected one of {choices}; not {value!r}".lstrip(".")
            )
    return converted(values | changes, type(defaults), where)


def converted(values: Toml, kind: type[Section], where: str) -> Section:
    """msgspec checks the types, and then the class checks its own ranges."""
    try:
        return msgspec.convert(values, kind, dec_hook=_band)
    except msgspec.ValidationError as error:
        message, _, path = str(error).replace("`", "").partition(" - at $")
        cause = message.replace(" | null", "").replace("Expected", "expected")
        starts_with_key = cause.partition(" must be ")[0] in values
        joiner = "." if starts_with_key else ": "
        raise SettingError(f"{where}{path}{joiner}{cause}".lstrip(".: ")) from None


def _band(kind: type[Band], typed: object) -> Band:
    return typed if isinstance(typed, kind) else kind.read(str(typed))


@contextmanager
def named(where: str) -> Iterator[None]:
    try:
        yield
    except SettingError:
        raise
    except ValueError as error:
        raise SettingError(f"{where}: {error}") from None


def check_keys(keys: Iterable[str], known: Mapping[str, object], where: str) -> None:
    for key in keys:
        if key not in known:
            close = get_close_matches(key.lower(), known, 1)
            advice = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(known)}"
            raise SettingError(f"{f'{where}.{key}'.lstrip('.')}: unknown key; {advice}")


def by_level(table: Toml, where: str) -> list[tuple[str, list[int], Toml]]:
    """Return the full name, the levels and the settings of each entry, in the order they apply.

    That is the table's, but every fifth level, say, overrides a plain range wherever that stands.
    """
    plain, stepped = list[tuple[str, list[int], Toml]](), list[tuple[str, list[int], Toml]]()
    for key, entry in table.items():
        with named(f"{where}.{key}"):
            numbers = ranges.level_numbers(key)
        if not isinstance(entry, dict):
            raise SettingError(f"{where}.{key}: expected a table of settings")
        (stepped if "/" in key else plain).append((f"{where}.{key}", numbers, entry))
    in_steps = {number for _, numbers, _ in stepped for number in numbers}
    singles = [entry for entry in plain if len(entry[1]) == 1 and entry[1][0] in in_steps]
    return [*plain, *stepped, *singles]


def ramped(ramp: Toml, numbers: list[int], where: str, most: float) -> dict[int, float]:
    """Return each level's value on a straight line `from` the lowest level `to` the highest."""
    check_keys(ramp, dict.fromkeys(("from", "to")), where)
    start, end = (number_up_to(most, ramp.get(key), f"{where}.{key}") for key in ("from", "to"))
    first, last = min(numbers), max(numbers)
    if first == last and start != end:
        raise SettingError(f"{where}: a ramp needs a range of levels, such as 1-30")
    slope = (end - start) / max(last - first, 1)
    return {number: start + slope * (number - first) for number in numbers}


def number_up_to(most: float, value: object, where: str) -> float:
    if (
        isinstance(value, int | float)
        and not isinstance(value, bool)
        and isfinite(value)
        and 0 <= value <= most
    ):
        return value
    allowed = f"from 0 to {most:,}" if isfinite(most) else "from 0 up"
    found = "but it is missing" if value is None else f"not {value!r}"
    raise SettingError(f"{where}: expected a number {allowed}, {found}")
