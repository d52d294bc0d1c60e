"""The hints that simulated runs carry from level to level, and the luck that goes with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess_core.seeds import seed_from
from noguess_core.statistics.numerics import Floats

from ..game.position import Position
from .player import Player
from .simulating import Plays, simulate

Counts = NDArray[np.int64]
MOST_TRIES = 100
"""Where a lost level is played again, a run gives up after so many."""


class LevelEnd(NamedTuple):
    """For each run that began a level."""

    cleared: NDArray[np.bool_]
    hints: Counts
    """Those with which it starts the next level, if it cleared this one."""
    tries: Counts

    @property
    def carried(self) -> Counts:
        return self.hints[self.cleared]


def level_end(
    deals: Sequence[Position], player: Player, in_hand: Counts, first_tries: Plays, stream: int
) -> LevelEnd:
    """If the rules have a lost level played again, each new try draws one of its deals afresh."""
    rules, cleared = deals[0].rules, first_tries["won"].copy()
    unused, tries = in_hand - first_tries["hints_used"], np.ones(len(in_hand), np.int64)
    for attempt in range(1, MOST_TRIES if rules.retry_lost_level else 0):
        losers, seed = np.flatnonzero(~cleared), seed_from(stream, attempt)
        for offset in range(min(len(deals), len(losers))):
            runs, deal = losers[offset :: len(deals)], deals[(seed + offset) % len(deals)]
            played = simulate(deal, player, len(runs), seed=seed + offset, hints=unused[runs])
            cleared[runs], tries[runs] = played["won"], attempt + 1
            unused[runs] -= played["hints_used"]
    counts, places = np.unique(unused, return_inverse=True)
    hints = np.array([rules.hints_after_clearing(count) for count in counts.tolist()], np.int64)
    return LevelEnd(cleared, hints[places], tries)


def drawn(carried: Counts, count: int, stream: int) -> Counts:
    """Evenly spaced, so that the field is as like the winners as it can be."""
    spaced = np.arange(count, dtype=np.int64) * len(carried) // count
    return carried[(stream % len(carried) + spaced) % len(carried)]


@dataclass(frozen=True)
class HintDoubt:
    """How far the luck of earlier levels may have moved the shares of runs that hold each count.

    Luck doesn't simply add up: a run that is short of hints spends fewer, and so catches up. So the
    shares' covariance is taken through each level's own transitions, by the delta method.
    """

    counts: Counts
    shares: Floats
    covariance: Floats

    @classmethod
    def none(cls, in_hand: Counts) -> "HintDoubt":
        counts = np.unique(in_hand)
        return cls(counts, _shares(counts, in_hand), np.zeros((len(counts), len(counts))))

    def of_field(self, in_hand: Counts) -> "HintDoubt":
        """With what was lost in drawing the next level's runs from these."""
        missed = _shares(self.counts, in_hand) - self.shares
        return HintDoubt(
            self.counts, self.shares + missed, self.covariance + np.outer(missed, missed)
        )

    def error(self, in_hand: Counts, values: NDArray[Any]) -> float:
        """The standard error that it gives the mean of a figure, which has a value for each run."""
        places = np.searchsorted(self.counts, in_hand)
        sums = np.bincount(places, values - values.mean(), len(self.counts))
        effects = sums / np.maximum(self.shares * len(in_hand), 1)
        return sqrt(max(float(effects @ self.covariance @ effects), 0))

    def after(self, in_hand: Counts, end: LevelEnd, independent_runs: float) -> "HintDoubt":
        """Of the hints that the winners carry on. There must be a winner."""
        counts, survival = np.unique(end.carried), float(end.cleared.mean())
        shares = _shares(counts, end.carried)
        moves = np.zeros((len(self.counts), len(counts)))
        starts = np.searchsorted(self.counts, in_hand[end.cleared])
        np.add.at(moves, (starts, np.searchsorted(counts, end.carried)), 1)
        moves /= np.maximum(self.shares * len(in_hand), 1)[:, None]
        effects = (moves - np.outer(moves.sum(1), shares)) / survival
        of_a_run = (np.diag(shares) - np.outer(shares, shares)) / survival
        explained = effects.T * self.shares @ effects
        freedom = max(independent_runs - np.count_nonzero(self.shares), 1)
        fresh = (of_a_run - explained) / freedom
        return HintDoubt(counts, shares, effects.T @ self.covariance @ effects + fresh)


def _shares(counts: Counts, held: Counts) -> Floats:
    return np.bincount(np.searchsorted(counts, held), minlength=len(counts)) / len(held)
