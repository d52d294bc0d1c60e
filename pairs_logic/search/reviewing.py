"""A played game: could it be won, and which move lost it?

If a position can be cleared, so can each one before it. So the game's positions are winnable up to
some move, and lost from there on.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from ..game.moves import IllegalMove
from ..game.plain_game import Game, replay
from ..game.position import Position
from ..game.rules import require
from .solving import DEFAULT_BUDGET, QUICK_BUDGET, solve


@dataclass(frozen=True)
class Review:
    played: int
    """How many moves."""
    winnable_after: int | None
    """The most moves after which a clearing line was found; None if not even after none."""
    lost_after: int | None
    """The fewest moves after which it is proved that no line exists."""
    position: Position
    """After `winnable_after` moves, or else as dealt."""
    line: tuple[str, ...] | None
    """It clears that position."""

    @property
    def winnable(self) -> bool | None:
        """Whether the deal could be won; None if that isn't known."""
        return True if self.line is not None else False if self.lost_after == 0 else None

    @property
    def proven(self) -> bool:
        if self.winnable_after is None:
            return self.lost_after == 0
        return self.winnable_after == self.played or self.lost_after == self.winnable_after + 1

    @property
    def fatal_move(self) -> int | None:
        """Counted from 1, if it is proved: the first after which no clearing line exists."""
        return self.lost_after if self.proven and self.lost_after else None

    @property
    def lost_between(self) -> tuple[int, int] | None:
        """The first and last moves that may have lost a game that could be won."""
        if self.winnable_after is None or self.lost_after is None:
            return None
        return self.winnable_after + 1, self.lost_after

    @property
    def instead(self) -> tuple[str, ...] | None:
        """A clearing line from just before the first move that may have lost the game."""
        return None if self.winnable_after == self.played else self.line


def review(
    position: Position, moves: Iterable[str], *, budget: int = DEFAULT_BUDGET, seed: int = 0
) -> Review:
    """Raises IllegalMove, with its number, if the moves aren't a game."""
    played = moves if isinstance(moves, str) or not isinstance(moves, Iterable) else list(moves)
    if fault := replay(position, played)[1]:
        raise IllegalMove(fault)
    game, positions, budget = Game(position), [position], require.budget(budget)
    for move in played:
        game.play(move)
        positions.append(game.position)
    won, lost, line = -1, len(positions), None

    def search(after: int, nodes: int) -> bool:
        """False if it gave up."""
        nonlocal won, lost, line
        found = solve(positions[after], budget=nodes, seed=seed)
        if found.found:
            won, line = after, found.moves
        elif found.proven:
            lost = after
        return found.found or found.proven

    after = lost
    while (after := after - 1) > won:
        search(after, min(budget, QUICK_BUDGET))
    # Then in full: on from the last position known to be winnable, and back from the first lost.
    while won + 1 < lost and search(won + 1, budget):
        pass
    given_up_at = won + 1
    while max(given_up_at, won) < lost - 1 and search(lost - 1, budget):
        pass
    lost_after = lost if lost < len(positions) else None
    return Review(
        len(positions) - 1, None if won < 0 else won, lost_after, positions[max(won, 0)], line
    )
