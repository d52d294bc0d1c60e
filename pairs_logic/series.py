"""A series of deals played as the game does: hints are carried over and earned."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import exp, sqrt

import numpy as np

from .estimates import Z_95, Estimate, mean_of
from .players import Player
from .position import Position
from .scoring import Performance
from .seeds import seed_from
from .simulating import DEFAULT_PLAYS, simulate


@dataclass(frozen=True)
class Stage:
    """One level, for the simulated runs that got there. If none did, only `reach` is known."""

    reach: Estimate
    hints_in_hand: Estimate | None = None
    performance: Performance | None = None


def play_series(
    levels: Iterable[Sequence[Position]],
    player: Player,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
) -> Iterator[Stage]:
    """Each level is a choice of deals, all equally likely, and each deal is played `plays` times.

    Few runs get far, so every level is played afresh by a full field, whose hints are drawn from
    the winners of the level before. The chance of getting there is the product of the win rates.
    """
    reach, log_variance = Estimate(1.0, 1.0, 1.0), 0.0
    carried = None
    for number, deals in enumerate(levels):
        if not reach.value:
            yield Stage(reach)
            continue
        hints, results = [], []
        for deal in deals:
            stream = seed_from(deal.cells, seed, number)
            if carried is None:
                hints.append(np.full(plays, deal.hints_left))
            else:
                hints.append(
                    carried[(stream % len(carried) + _spaced(plays, len(carried))) % len(carried)]
                )
            results.append(simulate(deal, player, plays, seed=stream, hints=hints[-1]))
        in_hand, played = np.concatenate(hints), np.concatenate(results)
        performance = Performance.of(played)
        yield Stage(reach, mean_of(in_hand), performance)
        carried = (in_hand - played["hints_used"])[played["won"]] + deals[0].rules.hints_earned
        won = performance.win_rate
        if won.value:
            log_variance += ((won.high - won.low) / (2 * Z_95 * won.value)) ** 2
            chance, factor = reach.value * won.value, exp(Z_95 * sqrt(log_variance))
            reach = Estimate(chance, chance / factor, min(chance * factor, reach.high))
        else:
            reach = Estimate(0.0, 0.0, reach.high * won.high)


def _spaced(count: int, among: int) -> np.typing.NDArray[np.int64]:
    return np.arange(count, dtype=np.int64) * among // count
