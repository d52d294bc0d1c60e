"""Refuse an argument of the wrong type or range, by name, before it can reach compiled code."""

from collections.abc import Iterable
from math import inf
from numbers import Integral, Real
from reprlib import repr as brief
from typing import Any, TypeVar

Item = TypeVar("Item")

NO_LIMIT = 1 << 62
"""Never reached, and still safe to add to in 64 bits."""


def is_integer(value: object) -> bool:
    """Python's or numpy's, but not a bool."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def is_number(value: object) -> bool:
    return type(value) is int or (isinstance(value, Real) and not isinstance(value, bool))


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {brief(value)}")


def check_number(name: str, value: Any, least: float = -inf, most: float | None = None) -> None:
    """Any real number within the bounds, so never NaN."""
    if not is_number(value):
        raise wrong_type(name, "a number", value)
    if not least <= value <= (inf if most is None else most):
        bounds = f"at least {least}" if most is None else f"{least} to {most}"
        raise ValueError(f"{name} must be {'a number' if least == -inf else bounds}, not {value}")


def check_count(name: str, value: Any, least: int = 0, most: int | None = None) -> int:
    """A whole number within the bounds, as an int. It may be written as a float, such as 1e3."""
    if not (is_integer(value) or (isinstance(value, float) and value.is_integer())):
        raise wrong_type(name, "a whole number", value)
    check_number(name, value, least, most)
    return int(value)


def check_limit(name: str, value: Any) -> int:
    """As `check_count`, where infinity means as many as there are."""
    endless = isinstance(value, float) and value == inf
    return NO_LIMIT if endless else min(check_count(name, value), NO_LIMIT)


def check_budget(budget: Any) -> int:
    """Whole nodes. A share of a larger budget, or an infinite one, will do."""
    check_number("budget", budget, 0)
    return NO_LIMIT if budget == inf else min(int(budget), NO_LIMIT)


def check_flag(name: str, value: Any) -> bool:
    """True or False; also 1, 0 or None."""
    if isinstance(value, Iterable) or value not in (True, False, None):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def check_items(name: str, values: Iterable[Item], wanted: str) -> list[Item]:
    """Any iterable, as a list. The items aren't looked at."""
    try:
        items = iter(values)
    except TypeError:
        raise wrong_type(name, f"a list of {wanted}", values) from None
    return list(items)
