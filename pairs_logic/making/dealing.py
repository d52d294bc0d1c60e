"""Fresh deals that are proved clearable."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count as naturals
from math import inf
from random import Random
from typing import Any

from noguess_core.arguments import Mapper

from ..game.plain_game import Game
from ..game.position import Position
from ..game.rules import MAX_SQUARES, STANDARD, Rules, require
from ..players.player import PLAYERS
from ..players.scoring import GRADER
from ..players.simulating import DEFAULT_PLAYS
from ..search.solving import DEFAULT_BUDGET, Solution, solve
from .steering import Band, Players, Steering, aims_of

PATIENCE = 1000
"""The generator gives up when the misses in a row add up to this. A repeat counts as one."""
_NO_LINE, _OFF_TARGET, _SLOW_AND_UNDECIDED = 20, 170, 250
_SLOW, _LARGE = 150, 300  # squares


class UnreachableTarget(Exception):
    """The generator gave up. The message says what it reached."""


@dataclass(frozen=True)
class _Attempt:
    position: Position
    line: Solution | None
    """None if it missed its targets."""
    reached: dict[str, float] = field(default_factory=dict)

    @property
    def cost(self) -> int:
        if self.line is None:
            return _OFF_TARGET
        is_slow = len(self.position.cells) > _SLOW and not self.line.proven
        return 1 if self.line.found else _SLOW_AND_UNDECIDED if is_slow else _NO_LINE


def deal(seed: int | str = 0, rules: Rules = STANDARD, squares: int | None = None) -> Position:
    """A random deal, each digit drawn uniformly. `squares` takes the place of the rules' rows."""
    if squares is not None:
        squares = require.count("squares", squares, 1, MAX_SQUARES)
    draw = Random(str(seed)).random
    cells = bytes(1 + int(9 * draw()) for _ in range(squares or rules.rows * rules.columns))
    return Position(cells, rules.adds, rules.starting_hints, rules)


def generate(
    count: int = 1,
    *,
    rules: Rules = STANDARD,
    difficulty: Band | None = None,
    player: Players = PLAYERS[GRADER],
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    series: object = None,
    budget: int = DEFAULT_BUDGET,
    seen: set[bytes] | None = None,
    mapper: Mapper = map,
    squares: int | None = None,
    opening_pairs: Band | None = None,
    win_rate: Band | None = None,
    winner: Players | None = None,
    adds_used: Band | None = None,
) -> Iterator[Position]:
    """Yield `count` different deals, or raise UnreachableTarget on the way.

    `difficulty` and `adds_used` are `player`'s, and so is `win_rate` unless `winner` is given.
    Either may map names to several players. `score` puts each deal within those bands, both with
    this seed and with the default one. Each `series`, such as a level, has deals of its own.
    """
    count = require.count("count", count)
    bands = {
        "difficulty": difficulty,
        "opening_pairs": opening_pairs,
        "win_rate": win_rate,
        "adds_used": adds_used,
    }
    targets = {name: band for name, band in bands.items() if is_band(name, band) and band}
    aims = aims_of(player, {"difficulty": difficulty, "adds_used": adds_used})
    aims += aims_of(winner or player, {"win_rate": win_rate})

    def scores_within(position: Position) -> bool:
        return all(
            aim.band[0] <= aim.measured(position, plays, stream).value <= aim.band[1]
            for aim in aims
            for stream in dict.fromkeys((seed, 0))
        )

    def attempt(index: int) -> _Attempt:
        name = f"{seed}/{series}/{index}" + (f"/{targets}" if targets else "")
        position = deal(name, rules, squares)
        if targets:
            pairs = opening_pairs or (min(len(position.cells) - 1, 1), inf)
            steering = Steering(position, pairs, aims, Random(f"steer/{name}"))
            is_met = steering.to_opening_pairs(pairs) and steering.to_aims(scores_within)
            position = steering.position
            if not is_met:
                reached = dict(zip((aim.figure for aim in aims), steering.figures, strict=False))
                return _Attempt(
                    position, None, reached | {"opening_pairs": len(Game(position).pairs())}
                )
        return _Attempt(position, solve(position, budget=_share(budget, position), seed=seed))

    seen = set() if seen is None else seen
    attempts = iter(mapper(attempt, naturals()))
    for made in range(count):
        missed: list[_Attempt] = []
        while (tried := next(attempts)).cost > 1 or tried.position.cells in seen:
            missed.append(tried)
            if sum(attempt.cost for attempt in missed) >= PATIENCE:
                wanted = (
                    f"{_words(name)} {low:g}-{high:g}" for name, (low, high) in targets.items()
                )
                aim = f" at {' and '.join(wanted)}" if targets else ""
                raise UnreachableTarget(
                    f"made {made} of {count} deals{aim}: {_describe(missed, targets)}"
                )
        seen.add(tried.position.cells)
        yield tried.position


def is_band(name: str, band: Any) -> bool:
    most = 1 if name == "win_rate" else inf
    match band:
        case None | ():
            return False
        case (_, _) if all(map(require.is_number, band)) and band[0] <= band[1] <= most:
            return True
    raise require.refusal(name, f"(low, high){', from 0 to 1' if most == 1 else ''}", band)


def _share(budget: int, position: Position) -> int:
    """A large deal that isn't cleared soon seldom is at all, and its nodes are slow."""
    return budget if len(position.cells) <= _LARGE else require.budget(budget) // 8


def _words(name: str) -> str:
    return name.replace("_", " ")


def _describe(missed: Sequence[_Attempt], targets: Iterable[str]) -> str:
    parts = [
        f"had {_words(name)} of about {min(values):.3g} to {max(values):.3g}"
        for name in targets
        if (values := [attempt.reached[name] for attempt in missed if name in attempt.reached])
    ]
    ends = Counter(
        (attempt.line.found, attempt.line.found or attempt.line.proven)
        for attempt in missed
        if attempt.line
    )
    outcomes = {
        (False, True): "deals with no clearing line",
        (False, False): "deals with no clearing line found within the budget; a smaller deal, more "
        "adds or a larger budget may help",
        (True, True): "repeats of earlier deals",
    }
    parts += [f"gave {ends[end]} {what}" for end, what in outcomes.items() if ends[end]]
    return f"the last {len(missed):,} tries {' and '.join(parts)}"
