"""How likely a player with given habits is to make the logged moves.

A log doesn't say which pairs were seen, nor when a hint was spent, so both are summed over.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from noguess_core.statistics.numerics import Floats

from ..compiled.live_board import CONNECTIONS
from ..compiled.traits import TRAITS
from .turns import Turns

CHANCES = (
    *(f"overlook_{kind}" for kind in CONNECTIONS.values()),
    "impatience",
    "idle_adds",
    "wanders",
)
"""The habits that are chances. Their log odds follow the weights among the parameters."""
_KINDS = len(CONNECTIONS)
_LOG_TIMES = np.arange(-5.5, 2.6, 1.0)
_TIMES = np.exp(_LOG_TIMES).astype(np.float32)
_TIME_SHARES = _TIMES * np.exp(-_TIMES) / (_TIMES * np.exp(-_TIMES)).sum()
_WIDEST_GAP, _STEP, _TINY = 40, 1e-5, 1e-300


class _Race(NamedTuple):
    """For each turn: the chance that the pair taken is seen and preferred, and its slopes."""

    chance: Floats
    by_worth: Floats
    by_overlooking: Floats
    """These two have a row for each option."""


class MoveLikelihood:
    def __init__(self, turns: Turns) -> None:
        self._turns, self._turn = turns, turns.turn_of_option
        self._kinds = np.eye(_KINDS)[turns.connection]
        self._counts = np.add.reduceat(self._kinds, turns.start)
        is_first = np.diff(turns.game, prepend=-1) != 0
        self._game_start, self._game = np.flatnonzero(is_first), np.cumsum(is_first) - 1

    def log_and_slopes(self, parameters: Floats) -> tuple[float, Floats]:
        weights, log_odds = parameters[:TRAITS], parameters[TRAITS:]
        race = self._race(weights, expit(log_odds[:_KINDS]))
        total, shares = self._of_games(race.chance, log_odds)
        # Only the race is dear to work out, so the rest of each chance's slope is by differences.
        moved = (log_odds + _STEP * axis for axis in np.eye(len(log_odds)))
        by_odds = np.array([self._of_games(race.chance, odds)[0] - total for odds in moved]) / _STEP
        by_odds[:_KINDS] += (shares[self._turn] * race.by_overlooking) @ self._kinds
        by_weights = (shares[self._turn] * race.by_worth) @ self._turns.traits
        return total, np.concatenate([by_weights, by_odds])

    def _race(self, weights: Floats, overlooking: Floats) -> _Race:
        """A softmax is a race in which each pair that is seen ends at an exponential time.

        The pair taken wins if, at its own time, each other is unseen or hasn't ended yet.
        """
        turns, turn = self._turns, self._turn
        worth, unseen = turns.traits @ weights, overlooking[turns.connection]
        gap = np.clip(worth - worth[turns.taken][turn], -_WIDEST_GAP, _WIDEST_GAP)
        ended = np.exp(gap).astype(np.float32)[:, None] * _TIMES
        missed = unseen.astype(np.float32)[:, None]
        running = (1 - missed) * np.exp(-ended)
        running[turns.taken], ended[turns.taken] = 1 - missed[turns.taken], 0
        behind = missed + running
        by_time = np.exp(np.add.reduceat(np.log(behind), turns.start, dtype=float)) * _TIME_SHARES
        wins = by_time.sum(1) + _TINY
        belief = (by_time / wins[:, None]).astype(np.float32)[turn] / behind
        by_worth = -(belief * running * ended).sum(1, dtype=float)
        by_worth[turns.taken] = -np.add.reduceat(by_worth, turns.start)
        by_overlooking = (belief * (1 - missed - running)).sum(1, dtype=float) * unseen
        by_overlooking[turns.taken] = -unseen[turns.taken]
        return _Race(wins * (1 - unseen[turns.taken]), by_worth, by_overlooking)

    def _of_games(self, preferred: Floats, log_odds: Floats) -> tuple[float, Floats]:
        """Return the log likelihood, and each turn's slope by the logarithm of `preferred`."""
        turns, counts = self._turns, self._counts
        *_, impatience, idle_adds, wanders = expit(log_odds)
        unseen, odds_of_seeing = expit(log_odds[:_KINDS]), np.exp(-log_odds[:_KINDS])
        blind, one = np.exp(counts @ np.log(unseen)), counts @ odds_of_seeing
        few = blind * (one + (one**2 - counts @ odds_of_seeing**2) / 2)  # one or two are in sight
        urge = turns.may_add * (1 - (1 - idle_adds) * (1 - impatience * few / (1 - blind)))
        by_weights = (1 - wanders) * preferred
        at_random = (1 - unseen[turns.connection[turns.taken]]) / (counts @ (1 - unseen))
        picks = (by_weights + wanders * at_random * (1 - blind)) * (1 - urge)
        adds = urge * (1 - blind)
        # A player who sees no pair spends a hint; or else adds; or else looks again.
        with_hint = np.where(turns.is_add, adds, picks)
        spending = np.where(turns.is_add, 0, blind / counts.sum(1))
        without = np.where(
            turns.is_add, adds + blind, np.where(turns.may_add, picks, picks / (1 - blind))
        )
        total, spent_here = self._over_the_hint(
            np.where(turns.has_hint, with_hint, without), spending * turns.has_hint, without
        )
        share = by_weights * (1 - urge) / (picks + _TINY)
        return total, np.where(turns.is_add, 0, share * (1 - spent_here))

    def _over_the_hint(
        self, before: Floats, spending: Floats, after: Floats
    ) -> tuple[float, Floats]:
        """Sum over the turn at which each game's hint was spent, and say how likely each is."""
        starts, game = self._game_start, self._game
        log_after = np.log(after + _TINY)
        gain = np.log(before + _TINY) - log_after
        earlier = np.cumsum(gain) - gain
        at_turn = earlier - earlier[starts][game] + np.log(spending + _TINY) - log_after
        by_game = np.logaddexp(
            np.logaddexp.reduceat(at_turn, starts), np.add.reduceat(gain, starts)
        )
        return float(by_game.sum() + log_after.sum()), np.exp(at_turn - by_game[game])
