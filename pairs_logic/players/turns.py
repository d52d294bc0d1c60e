"""Logged games, as the turns that a player faced and what it did at each."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess_core.statistics.numerics import Floats

from ..compiled import flat_rules, live_board
from ..compiled.lines import line_of
from ..compiled.packing import AN_ADD
from ..compiled.traits import TRAITS
from ..compiled.watching import TURN, Options, watch_game
from ..game.logged import LoggedGame
from ..game.moves import ADD
from .simulating import most_adds

Indices = NDArray[np.intp]


class Turns(NamedTuple):
    """Each turn that had a legal pair. Its options are the rows from its `start` to the next."""

    traits: Floats
    connection: Indices
    """These two have a row for each option, and the others one for each turn."""
    start: Indices
    taken: Indices
    """The row of the option that was taken; for an add, that of the first."""
    is_add: NDArray[np.bool_]
    may_add: NDArray[np.bool_]
    game: Indices
    has_hint: NDArray[np.bool_]
    """Whether its game began with one."""

    @property
    def turn_of_option(self) -> Indices:
        return np.repeat(np.arange(len(self.start)), np.diff(self.start, append=len(self.traits)))


def opening_adds_in(game: LoggedGame) -> int:
    return len(list(takewhile(ADD.__eq__, game.moves)))


def turns_in(games: Sequence[LoggedGame], opening_adds: int) -> Turns:
    """Return the turns of games whose moves are legal, without so many adds at their start."""
    parts = [_watched(game, min(opening_adds, opening_adds_in(game))) for game in games]
    turns, traits, connections = map(np.concatenate, zip(*parts, strict=True))
    game = np.repeat(np.arange(len(games)), [len(part[0]) for part in parts])
    start = np.cumsum(turns["pairs"]) - turns["pairs"]
    return Turns(
        traits=traits.astype(float),
        connection=connections,
        start=start,
        taken=start + np.maximum(turns["taken"], 0),
        is_add=turns["taken"] == AN_ADD,
        may_add=turns["may_add"],
        game=game,
        has_hint=np.array([one.position.hints_left > 0 for one in games])[game],
    )


def _watched(
    game: LoggedGame, skipped: int
) -> tuple[NDArray[np.void], NDArray[np.int64], NDArray[np.int64]]:
    position, turns = game.position, np.zeros(len(game.moves), TURN)
    start = live_board.Start(live_board.cells_of(position), most_adds(position))
    arguments = start, flat_rules.flatten(position.rules), line_of(game.moves)

    def options(room: int) -> Options:
        return Options(np.empty((room, TRAITS), np.int64), np.empty(room, np.int64))

    found = options(watch_game(*arguments, live_board.thread_board(), turns, options(0)))
    watch_game(*arguments, live_board.thread_board(), turns, found)
    first, turns = turns["pairs"][:skipped].sum(), turns[skipped:]
    return turns[turns["pairs"] > 0], found.traits[first:], found.connections[first:]
