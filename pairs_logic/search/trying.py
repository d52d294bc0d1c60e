"""A clearing line found by a simulated player, for a deal on which the complete search gave up."""

from itertools import cycle
from math import inf

from ..game.moves import ADD
from ..game.plain_game import replay
from ..game.position import Position
from ..players.player import Player
from ..players.simulating import moves_of_play, simulate

MOST_SQUARES = 3000
"""On a board that can grow larger, plays take too long."""
_PLAYS, _STEPS = 150, 5
_OPENING_ADDS = (1, 2, 0, 3)
_PLAYER = Player(look_ahead=0.85)


def tried_line(position: Position, budget: int, seed: int) -> tuple[str, ...] | None:
    """Return a line that clears the position, or None if none is found for about so many nodes.

    It follows the play that left the fewest numbers for a few moves, plays on from there many
    times over, and so on to the end. Then it starts again, with another number of opening adds.
    """
    for attempt, opening in enumerate(cycle(_OPENING_ADDS)):
        if budget <= 0 or position.most_squares > MOST_SQUARES:
            break
        made, ahead, fewest = [ADD] * opening, tuple[str, ...](), inf
        game, is_illegal = replay(position, made)
        while budget > 0 and not is_illegal:
            now, stream = game.position, seed + attempt
            left = simulate(now, _PLAYER, _PLAYS, seed=stream)["numbers_left"]
            budget -= _PLAYS * max(now.live, position.live)
            if left.min() < fewest:
                fewest, ahead = left.min(), moves_of_play(now, _PLAYER, stream, int(left.argmin()))
            if not fewest:
                return (*made, *ahead)
            if not ahead:
                break
            for move in ahead[:_STEPS]:
                game.play(move)
            made, ahead = [*made, *ahead[:_STEPS]], ahead[_STEPS:]
    return None
