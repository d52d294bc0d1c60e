"""The members of a record that are the user's own: kept, unless they could hide another puzzle."""

import re
from collections.abc import Callable, Container
from functools import lru_cache
from typing import Any

from tatami_logic import Board

from ..model import Fields
from .cells import shown
from .leftovers import (
    FEWEST_SQUARES,
    are_figures,
    grids_within,
    is_named_number,
    is_room,
    name_holds_board,
    surely_holds_board,
)
from .names import name_of, near_miss

_OUR_OUTPUTS = {
    "was": "was added removed proven reason ok faults",
    "format_version": "format_version without verdict steps reason next wrong "
    "beyond beyond_steps longest_chain openings sentence why_wrong",
    "min_adds": "score min_adds proven reason status pairs connections at_once alone best "
    "losing undecided shown",
    "score_bound": "score score_bound clears proven reason",
    "fatal_move": "status winnable fatal_move lost_between instead proven reason",
    "hint_order": "hint_order hints",
    "needs_assumed": "ok verdict tier solutions candidates needs needs_assumed reason beyond",
}
"""By a key that marks it: what a result of ours says of its record."""
_NO_SLIPS = ("solutions", "removed", "added", "moved", "needs", "rounds", "hints_used", "adds_used")
_WAS_REPLACED = re.compile("own_(mats|givens|rows|solution|entries)")
"""As `convert` writes such a key."""
_SHORTEST_GRID, SHORTEST_BOARD = 9, 2 * FEWEST_SQUARES
_A_NAME_OR_A_TIME = re.compile(r"\w{0,15}+(?>(?:[-:+.]\w{1,15}+){0,5})(?: [\w:]{1,15}+)?")


@lru_cache(maxsize=1024)
def _is_plain_key(key: str) -> bool:
    return not (name_of(key) or near_miss(key) or key in _OUR_OUTPUTS or name_holds_board(key))


def _is_plain(value: Any) -> bool:
    if type(value) is str:
        return len(value) < _SHORTEST_GRID or _A_NAME_OR_A_TIME.fullmatch(value) is not None
    if type(value) is list:
        return _are_tags(value) or are_figures(value)
    return not isinstance(value, list | dict)


def _are_tags(values: list[Any]) -> bool:
    """Rows are of one length."""
    are_words = all(type(value) is str and _is_plain(value) for value in values)
    return are_words and len(set(map(len, values))) == len(values)


def _is_a_seed(key: str, value: Any) -> bool:
    """Its digits could pass for a small deal."""
    return type(value) is str and is_named_number(f"{key.rpartition('_')[2]} {value}")


def own_keys(
    members: Fields, fields: Container[str], replaced: Container[str], warn: Callable[[str], None]
) -> Fields:
    """The user has said that the `replaced` ones are no part of the puzzle."""
    if all(map(_is_plain_key, members)) and all(map(_is_plain, members.values())):
        return members
    ours = {key for mark, keys in _OUR_OUTPUTS.items() if mark in members for key in keys.split()}
    large = {
        key: value
        for key, value in members.items()
        if key not in replaced and not _WAS_REPLACED.fullmatch(key)
        if not (_is_plain(value) or _is_a_seed(key, value)) or name_holds_board(key)
    }
    grids = {key: count for key in large if key not in ours and (count := grids_within(large[key]))}
    _refuse_boards(large, grids)
    for key in members:
        if (meant := near_miss(key)) and meant not in fields and key not in _NO_SLIPS:
            warn(f"the key {key!r} is ignored; did you mean {meant}?")
        elif key in grids:
            warn(f"the key {key[:60]!r} holds a grid, which isn't read; --columns can name it")
    return members


def id_holds_board(name: object, board: Board) -> bool:
    """Another one, that is: a maker may name a board by its own squares."""
    return (
        type(name) is str
        and len(name) > SHORTEST_BOARD
        and name_holds_board(name)
        and "".join(board.givens) not in re.sub(r"[^0-9.]", "", name).replace("0", ".")
    )


def _refuse_boards(members: Fields, grids: dict[str, int]) -> None:
    """Mats with no other grid to go with them are just a copy."""
    for key, value in members.items():
        is_lone_room = isinstance(value, list) and grids in ({}, {key: 1}) and is_room(value)
        if not is_lone_room and surely_holds_board({key: value}):
            raise ValueError(f"{shown(key)} could hold another board; make it a record of its own")
