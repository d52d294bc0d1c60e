"""`Rules` as plain numbers, which is how compiled code takes them. Every rule is there by name."""

from collections import namedtuple
from dataclasses import fields
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..game.rules import AddWhen, CopiesStart, HintShows, Rules

if TYPE_CHECKING:
    FlatRules = Rules
else:
    FlatRules = namedtuple("FlatRules", [rule.name for rule in fields(Rules)])


def code_of(choice: StrEnum) -> Any:
    """Compiled code has no text, so a choice goes by its place in its enum."""
    return list(type(choice)).index(choice)


AFTER_LAST_NUMBER, NEW_ROW = code_of(CopiesStart.AFTER_LAST_NUMBER), code_of(CopiesStart.NEW_ROW)
ANY_TIME = code_of(AddWhen.ANY_TIME)
ANY_PAIR, MOST_PAIRS = code_of(HintShows.RANDOM), code_of(HintShows.MOST_PAIRS)


@lru_cache(maxsize=64)
def flatten(rules: Rules) -> FlatRules:
    flat: dict[str, Any] = {}
    for rule in fields(rules):
        value = getattr(rules, rule.name)
        plain = bool(value) if rule.type is bool else value  # one type, so it is compiled once
        flat[rule.name] = code_of(value) if isinstance(value, StrEnum) else plain
    return FlatRules(**flat)
