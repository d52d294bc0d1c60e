"""The highest score: the best line that can be found, and a bound that no line beats."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..game.lines import copies_made, longest_line
from ..game.moves import ADD, Connection
from ..game.plain_game import Status, replay
from ..game.position import CLEARED, Position
from ..game.rules import MAX_ADDS, require
from ..players.player import Player
from ..players.simulating import most_adds, moves_of_play, simulate
from .solving import DEFAULT_BUDGET, solve

_LONGEST_SEARCHED = 40  # moves: a complete search of longer lines would only use up the budget
_SLOTS = 1 << 20
_NODES_PER_PLAY, _MOST_PLAYS = 2000, 100_000
_SQUARES_PER_NODE = 512


@dataclass(frozen=True)
class BestScore:
    moves: tuple[str, ...]
    score: int
    clears: bool
    bound: int | None
    """No line scores more. With unlimited adds, none is known."""

    @property
    def proven(self) -> bool:
        return self.score == self.bound


def best_score(position: Position, *, budget: int = DEFAULT_BUDGET, seed: int = 0) -> BestScore:
    """The line that scores most, whether or not it clears. The plain game replays it."""
    require.instance("position", position, Position)
    budget, bound = require.budget(budget), score_bound(position)
    if (moves := _by_complete_search(position, budget)) is not None:
        best = _replayed(position, moves, bound)
        return replace(best, bound=best.score)
    best = _replayed(position, (), bound)
    for moves in _promising_lines(position, budget, seed):
        best = max(best, _replayed(position, moves, bound), key=lambda line: line.score)
        if best.proven:
            break
    return best


def score_bound(position: Position) -> int | None:
    """As if each add copied all it could, each pair paid its most, and each row paid."""
    rules = position.rules
    if rules.unlimited_adds:
        return None
    if not position.cells:
        return 0

    def with_adds(adds: int) -> int:
        copies = copies_made(position, adds)
        rows = sum(bool(row.strip(CLEARED)) for row in position.rows)
        rows += sum(-(-copy // rules.columns) + rules.emptied_rows_stay for copy in copies)
        pairs = (position.live + sum(copies)) // 2 * max(map(rules.points_for, Connection))
        may_clear = bool(adds or not position.odd_families)
        ending = rules.points_for_clearing(position.adds_left - adds) if may_clear else 0
        return pairs + rows * rules.row_points + ending

    return max(map(with_adds, range(position.adds_left + 1)))


def _replayed(position: Position, moves: tuple[str, ...], bound: int | None) -> BestScore:
    game, fault = replay(position, moves)
    if fault:
        raise AssertionError(f"the line found for {position!r} is illegal: {fault}")
    return BestScore(moves, game.score, game.status is Status.CLEARED, bound)


def _promising_lines(position: Position, budget: int, seed: int) -> Iterator[tuple[str, ...]]:
    """All the adds that can come first and then a search; the best of many plays; the cheapest."""
    opening = (ADD,) * min(most_adds(position), MAX_ADDS)
    while (grown := replay(position, opening))[1]:
        opening = opening[:-1]
    if opening and (line := solve(grown[0].position, budget=budget, seed=seed)).found:
        yield (*opening, *line.moves)
    # Such a player adds whenever it may. Under a cap, emptying rows makes room for larger adds.
    greedy = Player(opening_adds=min(most_adds(position), MAX_ADDS))
    players = [
        greedy,
        *([replace(greedy, empty_rows=1)] if position.rules.max_rows else ()),
        Player(),
    ]
    for player in dict.fromkeys(players):
        size = min(position.live << player.opening_adds, position.most_squares)
        nodes = max(size**2 // _SQUARES_PER_NODE * 8, _NODES_PER_PLAY)
        if plays := min(budget // nodes, _MOST_PLAYS):
            best = int(simulate(position, player, plays, seed=seed)["score"].argmax())
            yield (moves := moves_of_play(position, player, seed, best))
            if position.rules.max_rows and ADD in moves:
                start = moves[: len(moves) - moves[::-1].index(ADD)]
                rest = solve(replay(position, start)[0].position, budget=budget, seed=seed)
                yield (*start, *rest.moves)
    yield solve(position, budget=budget, seed=seed).moves


def _by_complete_search(position: Position, budget: int) -> tuple[str, ...] | None:
    longest = longest_line(position, position.adds_left)
    if position.rules.unlimited_adds or longest > _LONGEST_SEARCHED:
        return None
    from ..compiled import flat_rules, lines, live_board, maximising, searching

    slots, line = min(1 << budget.bit_length(), 4**longest, _SLOTS), np.empty(longest, np.int64)
    worths = maximising.PointValues(
        np.empty(longest, searching.FRAME),
        np.empty(longest, np.int64),
        np.empty(longest, np.int64),
        np.zeros(slots, np.uint64),
        np.zeros(slots, np.int64),
    )
    start = live_board.Start(live_board.cells_of(position), position.adds_left)
    rules, boards = flat_rules.flatten(position.rules), live_board.thread_board()
    length = maximising.best_line(start, rules, budget, boards, worths, line)
    return None if length == maximising.GAVE_UP else lines.moves_in(line[:length])
