"""A series of deals played as the game does: hints are carried over and earned."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass, replace
from math import hypot, inf, sqrt

import numpy as np
from numpy.typing import NDArray

from noguess_core.seeds import seed_from
from noguess_core.statistics.estimate import Estimate, product_of
from noguess_core.statistics.numerics import student_95
from noguess_core.statistics.tallies import independent_plays, unseen_share

from ..game.position import Position
from ..game.rules import Rules, require
from .player import Player
from .scoring import Performance, Tallies
from .simulating import DEFAULT_PLAYS, Plays, most_adds, simulate

Counts = NDArray[np.int64]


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
    reach, carried = Estimate(1.0, 1.0, 1.0), None
    hints_margin, most_hints = 0.0, 0
    for number, deals in enumerate(levels):
        if not isinstance(deals, Sized) or not len(deals):
            raise require.refusal("each of levels", "a list of one or more positions", deals)
        if not reach.value:
            yield Stage(reach)
            continue
        streams = [seed_from(deal.cells, seed, number) for deal in deals]
        if carried is None:
            hints = [np.full(plays, deal.hints_left) for deal in deals]
            most_hints = max(deal.hints_left for deal in deals)
        else:
            hints = [drawn(carried, plays, stream) for stream in streams]
        results = [
            simulate(deal, player, plays, seed=stream, hints=hint)
            for deal, stream, hint in zip(deals, streams, hints, strict=True)
        ]
        tallies = [
            Tallies.of(played, stream, most_adds(deal))
            for played, stream, deal in zip(results, streams, deals, strict=True)
        ]
        performance, in_hand = Performance.pooled(tallies), np.concatenate(hints)
        held = float(in_hand.mean())
        hints_in_hand, hints_used = (
            estimate.widened(hints_margin).within(0.0, float(most_hints))
            for estimate in (Estimate(held, held, held), performance.hints_used)
        )
        yield Stage(reach, hints_in_hand, replace(performance, hints_used=hints_used))
        rules = deals[0].rules
        carried = carried_on(in_hand, np.concatenate(results), rules)
        winners = performance.win_rate.value * independent_plays([tally.won for tally in tallies])
        # The luck of who won is carried on with their hints.
        hints_margin = (
            hypot(hints_margin, _margin(carried, round(winners))) if rules.hints_bank else 0
        )
        most_hints = most_hints * rules.hints_bank + rules.hints_earned
        reach = product_of(reach, performance.win_rate)


def carried_on(in_hand: Counts, played: Plays, rules: Rules) -> Counts:
    """The hints with which each winner starts the next level."""
    kept: Counts = (in_hand - played["hints_used"])[played["won"]]
    return kept * rules.hints_bank + rules.hints_earned


def drawn(carried: Counts, count: int, stream: int) -> Counts:
    """Evenly spaced, so that the field is as like the winners as it can be."""
    spaced = np.arange(count, dtype=np.int64) * len(carried) // count
    return carried[(stream % len(carried) + spaced) % len(carried)]


def _margin(carried: Counts, winners: int) -> float:
    if winners < 2:
        return inf
    by_spread = student_95(winners - 1) * sqrt(float(carried.var()) / (winners - 1))
    return max(by_spread, unseen_share(winners))
