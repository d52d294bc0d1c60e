"""One player, one position, many plays."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess_core.seeds import seed_from

from ..game.lines import longest_line
from ..game.plain_game import check_position
from ..game.position import Position
from ..game.rules import MAX_HINTS, require
from .player import Player

DEFAULT_PLAYS = 500
MAX_PLAYS = 1_000_000
MOST_UNLIMITED_ADDS = 100
"""With unlimited adds a play might never end, so a player gives up after so many."""

Plays = NDArray[Any]
"""A record for each play: won, ran_out, adds_used, hints_used, numbers_left and score."""


def simulate(
    position: Position,
    player: Player,
    plays: int = DEFAULT_PLAYS,
    *,
    seed: int = 0,
    hints: NDArray[np.int64] | None = None,
) -> Plays:
    """Play a position many times. `hints` gives each play its own number of hints to start with.

    The random streams depend on the digits and the seed alone, so plays under other rules or by
    other players pair up with these.
    """
    check_position(position)
    require.instance("player", player, Player)
    plays = require.count("plays", plays, 1, MAX_PLAYS)
    in_hand = _hints_in_hand(position.hints_left if hints is None else hints, plays)
    return _played(position, player, seed_from(position.cells, seed), in_hand, 0)[0]


def moves_of_play(position: Position, player: Player, seed: int, index: int) -> tuple[str, ...]:
    """Return the moves of one of `simulate`'s plays."""
    from ..compiled.lines import moves_in

    return moves_in(line_of_play(position, player, seed, index))


def line_of_play(position: Position, player: Player, seed: int, index: int) -> NDArray[np.int64]:
    """Return the same moves as compiled code has them."""
    in_hand = _hints_in_hand(position.hints_left, 1)
    room = longest_line(position, most_adds(position))
    return _played(position, player, seed_from(position.cells, seed) + index, in_hand, room)[1]


def most_adds(position: Position) -> int:
    return MOST_UNLIMITED_ADDS if position.rules.unlimited_adds else position.adds_left


def _played(
    position: Position, player: Player, stream: int, in_hand: NDArray[np.int64], room: int
) -> tuple[Plays, NDArray[np.int64]]:
    from ..compiled import flat_rules, live_board, playing
    from .habits import habits_of

    results, line = np.zeros(len(in_hand), playing.PLAY), np.empty(room, np.int64)
    length = playing.play_many(
        live_board.Start(live_board.cells_of(position), most_adds(position)),
        flat_rules.flatten(position.rules),
        habits_of(player),
        stream,
        in_hand,
        live_board.thread_board(),
        results,
        line,
    )
    return results, line[:length]


def _hints_in_hand(hints: NDArray[np.int64] | int, plays: int) -> NDArray[np.int64]:
    in_hand = np.empty(plays, np.int64)
    if type(hints) is int and 0 <= hints <= MAX_HINTS:  # the usual case, spared numpy's overhead
        in_hand[:] = hints
        return in_hand
    # A series can carry over more than MAX_HINTS, so there is no upper limit.
    with suppress(TypeError, ValueError, OverflowError), np.errstate(invalid="ignore"):
        given = np.asarray(hints)
        if given.dtype.kind in "biufO":
            in_hand[:] = given
            if (in_hand == given).all() and in_hand.min() >= 0:
                return in_hand
    raise require.refusal(
        "hints", f"a whole number from 0 up, or one for each of the {plays:,} plays", hints
    )
