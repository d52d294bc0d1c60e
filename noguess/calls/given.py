"""Puzzles that a call is given as Python objects. They are read as lines of JSON would be."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from pairs_logic import Position
from pairs_logic.game.rules import STANDARD
from tatami_logic import Board, Proof

from ..errors import UserError
from ..reading.model import Reading, Record
from ..writing.clean import clean_record
from ..writing.keys import Result, keyed
from .arguments import plain_value


def _as_json_value(value: object) -> object:
    """What JSON has no form for, such as a date among the user's own keys, becomes text."""
    try:
        return plain_value(value)
    except TypeError:
        return str(value)


_encode = msgspec.json.Encoder(enc_hook=_as_json_value).encode


def as_lines(objects: Iterable[object], reading: Reading) -> Iterator[str]:
    """Yield each object as a line of JSON, so that the call's own config and options apply."""
    for index, item in enumerate(objects, 1):
        try:
            yield f"{_encode(_members(item, reading)).decode()}\n"
        except (TypeError, ValueError, RecursionError) as error:
            raise UserError(f"item {index} of the source: {error}") from None


def _members(item: object, reading: Reading) -> Any:
    if isinstance(item, Board):
        item = Record("", None, item)
    elif isinstance(item, Position):
        item = Record(
            "",
            None,
            item,
            states_adds=item.adds_left != item.rules.adds,
            states_hints=item.hints_left != item.rules.starting_hints,
        )
    if isinstance(item, Record):
        if isinstance(item.puzzle, Position):
            _require_same_rules(item.puzzle, reading)
        item = clean_record(item)
    if isinstance(item, Result):
        return keyed(item)
    if isinstance(item, Proof):
        return item.to_dict()
    if not isinstance(item, Mapping | list):
        raise TypeError(f"expected a path or a puzzle, not {item!r:.60}")
    return dict(item) if isinstance(item, Mapping) else item


def _require_same_rules(position: Position, reading: Reading) -> None:
    """Refuse a deal that was made under other rules than the config's or the standard ones."""
    own, standard, wanted = (
        replace(rules, columns=STANDARD.columns, rows=STANDARD.rows, adds=STANDARD.adds)
        for rules in (position.rules, STANDARD, reading.rules)
    )
    if own not in (standard, wanted):
        raise ValueError("its rules aren't the config's; give a config that has the same rules")
