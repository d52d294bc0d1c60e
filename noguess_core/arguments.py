"""Refuse an argument of the wrong type or range, by name, before it can reach compiled code."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from math import inf
from numbers import Integral, Real
from reprlib import repr as brief
from typing import Any, NamedTuple, TypeVar

import numpy as np

Item = TypeVar("Item")
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Like `map`: lazy and in order, but free to use threads."""

NO_LIMIT = 1 << 62
"""Never reached, and still safe to add to in 64 bits."""


def is_integer(value: object) -> bool:
    """Python's or numpy's, but not a bool."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def is_number(value: object) -> bool:
    """NaN is one, and is left to fail a comparison."""
    return type(value) is int or (isinstance(value, Real) and not isinstance(value, bool))


def is_like_number(value: object) -> bool:
    """Also a bool, a Decimal, or an array of no dimensions."""
    if isinstance(value, np.ndarray | np.generic):
        return value.ndim == 0 and value.dtype.kind in "biuf"
    if isinstance(value, Decimal):
        return not value.is_nan()  # comparing this NaN raises
    return isinstance(value, int | float | Real)


class Range(NamedTuple):
    least: float = 0
    most: float = inf
    noun: str = "a number"
    excludes_least: bool = False

    def holds(self, value: Any) -> bool:
        return self.least <= value <= self.most and not (
            self.excludes_least and value == self.least
        )

    def __str__(self) -> str:
        if self.excludes_least:
            return f"{self.noun} above {self.least:,} and at most {self.most:,}"
        if self.most < inf:
            return f"{self.noun} from {self.least:,} to {self.most:,}"
        return self.noun if self.least == -inf else f"{self.noun} from {self.least:,} up"


@dataclass(frozen=True)
class Requirements:
    """The checks. Each library has its own errors, and its own idea of a number."""

    type_error: type[Exception] = TypeError
    range_error: type[Exception] = ValueError
    is_number: Callable[[Any], bool] = is_number

    def refusal(self, name: str, wanted: object, value: object) -> Exception:
        return self.type_error(f"{name} must be {wanted}, not {brief(value)}")

    def instance(self, name: str, value: object, kind: type) -> None:
        if not isinstance(value, kind):
            raise self.refusal(name, f"of type {kind.__name__}", value)

    def number(self, name: str, value: Any, allowed: Range) -> None:
        if not self.is_number(value):
            raise self.refusal(name, allowed, value)
        if not allowed.holds(value):
            raise self.range_error(f"{name} must be {allowed}, not {brief(value)}")

    def count(self, name: str, value: Any, least: float = 0, most: float = inf) -> int:
        """A whole number within the bounds, as an int. It may be given as a float, such as 1e3."""
        if type(value) is int and least <= value <= most:
            return value
        allowed = Range(least, most, "a whole number")
        if not (is_integer(value) or (isinstance(value, float) and value.is_integer())):
            raise self.refusal(name, allowed, value)
        self.number(name, value, allowed)
        return int(value)

    def limit(self, name: str, value: Any) -> int:
        """As `count`, where infinity means as many as there are."""
        is_endless = isinstance(value, float) and value == inf
        return NO_LIMIT if is_endless else min(self.count(name, value), NO_LIMIT)

    def budget(self, budget: Any) -> int:
        """Whole nodes. A share of a larger budget, or an infinite one, will do."""
        self.number("budget", budget, Range(noun="a number of nodes"))
        return NO_LIMIT if budget == inf else min(int(budget), NO_LIMIT)

    def flag(self, name: str, value: Any) -> bool:
        """True or False; also 1, 0 or None."""
        if isinstance(value, Iterable) or value not in (True, False, None):
            raise self.refusal(name, "True or False", value)
        return bool(value)

    def items(self, name: str, values: Iterable[Item], wanted: str) -> list[Item]:
        """Any iterable, as a list. The items aren't looked at."""
        try:
            items = iter(values)
        except TypeError:
            raise self.refusal(name, f"a list of {wanted}", values) from None
        return list(items)


require = Requirements()
