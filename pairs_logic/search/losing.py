"""The pairs that lose the game: after one of them, no clearing line exists."""

from typing import NamedTuple

from ..game.moves import Pair
from ..game.plain_game import Game
from ..game.position import Position
from ..game.rules import require
from .solving import DEFAULT_BUDGET, QUICK_BUDGET, solve, solve_many

_FULL_SEARCHES = 4  # the pairs that a quick search leaves open share the budget of so many


class LosingPairs(NamedTuple):
    losing: list[Pair]
    undecided: list[Pair]
    """Those after which the search found no line, and couldn't prove that there is none."""


def losing_pairs(position: Position, *, budget: int = DEFAULT_BUDGET, seed: int = 0) -> LosingPairs:
    require.instance("position", position, Position)
    game, budget = Game(position), require.budget(budget)
    now = solve(position, budget=min(budget, QUICK_BUDGET), seed=seed)
    if now.proven and not now.found:
        return LosingPairs(game.pairs(), [])
    losing, undecided = list[Pair](), game.pairs()
    for is_quick in (True, False):
        share = budget * _FULL_SEARCHES // max(len(undecided), _FULL_SEARCHES)
        nodes = min(budget, QUICK_BUDGET) if is_quick else share
        after = {pair: left.position for pair in undecided if (left := game.after(pair)).cells}
        lines = dict(zip(after, solve_many(after.values(), budget=nodes, seed=seed), strict=True))
        losing += [pair for pair, line in lines.items() if line.proven and not line.found]
        undecided = [pair for pair, line in lines.items() if not (line.proven or line.found)]
    return LosingPairs(sorted(losing), undecided)
