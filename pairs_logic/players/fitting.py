"""A simulated player whose habits are those that best explain a log's moves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from math import inf, sinh, sqrt
from statistics import fmean, median_low
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from noguess_core.statistics.numerics import Floats, turning_point

from ..game.logged import LoggedGame
from ..game.plain_game import Status, replay
from ..game.position import Position
from .player import MOST_WEIGHT, Player
from .simulating import simulate

if TYPE_CHECKING:
    from .turns import Turns

FEWEST_GAMES, FOLDS = 10, 5
_MOST_MOVES, _MOST_GAMES_PLAYED, _PLAYS = 8000, 400, 4000
_ERRORS_LEFT = 2
_LEAST_FINISHED = 0.9
"""People quit games that look lost, so if many are unfinished, the others' win rate is too high."""
_WEIGHT_PRIOR, _ODDS_PRIOR = 5, 2
_USUAL_CHANCES = (0.05, 0.1, 0.2, 0.4, 0.02, 0.002, 0.05)
_LOG_ODDS = [(-9, 3)] * 6 + [(-9, 0)]
"""A player who wandered more than half the time could have any weights at all."""
_TRIED, _CLEAR_GAIN = 3, 4
"""The most promising traits are tried. Chance gives one such a gain in one log of 200."""


@dataclass(frozen=True)
class PlayerFit:
    """A fitted player, and how it did on games that were left out of a first fit."""

    player: Player
    moves: int
    """Those that the fit read. Of a large log, it reads games from all over."""
    guessed: float
    """The share of the left-out games' pairs that were the fitted player's favourite."""
    by_chance: float
    """The share that a guess at random would get."""
    predicted_wins: float
    observed_wins: float
    """These two are of the logged games that were played to the end."""
    finished: int
    strengths: dict[str, float]
    """For each weight that it has: how far that spreads the worth of the pairs on a board."""

    steered_wins: float | None
    """If the choices alone missed the log's win rate: what it wins with `leaves_pairs` to suit."""

    @property
    def shows_win_rate(self) -> bool:
        """Whether so many games were finished that their win rate can stand for the log's."""
        return self.finished >= _LEAST_FINISHED * self.player.fitted_to

    @property
    def misses_wins(self) -> bool:
        """Whether it is more than 5 points off the log's win rate, beyond what chance allows."""
        if not self.shows_win_rate:
            return False
        wins = self.predicted_wins if self.steered_wins is None else self.steered_wins
        return abs(wins - self.observed_wins) > 0.05 + _ERRORS_LEFT * _error(wins, self.finished)


def fit_player(games: Sequence[LoggedGame], *, seed: int = 0) -> PlayerFit:
    """Fit a Player to the moves of logged games: its choices, what it overlooks, and its adds.

    Raises a ValueError if there are too few games, or if a move is illegal.
    """
    from .turns import opening_adds_in, turns_in

    if len(games) < FEWEST_GAMES:
        raise ValueError(f"a fit to moves takes at least {FEWEST_GAMES} games, not {len(games)}")
    ends = [_ending(game) for game in games]
    opening_adds, read = median_low(map(opening_adds_in, games)), _spread_over(games)
    kept = [game for index, game in enumerate(read) if index % FOLDS]
    first = _Posterior(turns_in(kept, opening_adds)).best()
    guessed, by_chance = _guesses(turns_in(read[::FOLDS], opening_adds), first.parameters)
    turns = turns_in(read, opening_adds)
    player, strengths = _as_player(_Posterior(turns).best(first).parameters, turns)
    player = replace(player, opening_adds=opening_adds, fitted_to=len(games))
    finished = [
        (game, end) for game, end in zip(games, ends, strict=True) if end is not Status.OPEN
    ]
    deals = [game.position for game, _ in finished[:: len(finished) // _MOST_GAMES_PLAYED + 1]]
    observed = fmean([end is Status.CLEARED for _, end in finished] or [0])
    predicted = _win_rate(player, deals, seed)
    is_off = abs(predicted - observed) > _ERRORS_LEFT * _error(predicted, len(finished))
    is_steered = is_off and len(finished) >= _LEAST_FINISHED * len(games)
    if is_steered:
        player = _with_wins(player, deals, observed, seed)
    return PlayerFit(
        player=player,
        moves=sum(len(game.moves) for game in read),
        guessed=guessed,
        by_chance=by_chance,
        predicted_wins=predicted,
        observed_wins=observed,
        finished=len(finished),
        strengths=strengths,
        steered_wins=_win_rate(player, deals, seed) if is_steered else None,
    )


def _win_rate(player: Player, deals: Sequence[Position], seed: int) -> float:
    plays = max(_PLAYS // max(len(deals), 1), 10)
    return fmean([simulate(deal, player, plays, seed=seed)["won"].mean() for deal in deals] or [0])


def _error(wins: float, games: int) -> float:
    return sqrt(max(wins * (1 - wins), 0.05) / games) if games else inf


def _with_wins(player: Player, deals: Sequence[Position], wins: float, seed: int) -> Player:
    """People of several styles win more, or less, than one player of their average habits.

    Foresight moves a win rate the most for the least change of style, so it makes up the gap.
    """

    def with_foresight(stretched: float) -> Player:
        return replace(player, leaves_pairs=round(sinh(stretched) / 4, 2))

    def wins_enough(stretched: float) -> bool:
        return _win_rate(with_foresight(stretched), deals, seed) >= wins

    return with_foresight(turning_point(wins_enough, -4, 4, 0.05)[1])


def _ending(game: LoggedGame) -> Status:
    played, fault = replay(game.position, game.moves)
    if fault:
        raise ValueError(fault)
    return played.status


def _spread_over(games: Sequence[LoggedGame]) -> list[LoggedGame]:
    """Return games from all over the log, in a fixed shuffle, with enough moves for a fit."""
    order = np.argsort(np.arange(len(games)) * 0.6180339887 % 1, kind="stable")
    shuffled = [games[index] for index in order]
    totals = accumulate(len(game.moves) for game in shuffled)
    return shuffled[: max(sum(total <= _MOST_MOVES for total in totals), FEWEST_GAMES)]


def _trait_spreads(turns: "Turns") -> Floats:
    """Return how much each trait varies among the pairs of one turn."""
    counts = np.diff(turns.start, append=len(turns.traits))[:, None]
    means = np.add.reduceat(turns.traits, turns.start) / counts
    squares = np.add.reduceat(turns.traits**2, turns.start) / counts
    spreads: Floats = np.sqrt(np.maximum(squares - means**2, 0).mean(0))
    return spreads


class _Habits(NamedTuple):
    parameters: Floats
    """The weights, and then the log odds of the chances."""
    traits: tuple[int, ...]
    """Those whose weights may be other than 0."""
    loss: float = inf


class _Posterior:
    """How probable some habits are, given a log's turns and mild priors."""

    def __init__(self, turns: "Turns") -> None:
        from scipy.special import logit

        from .move_likelihood import MoveLikelihood

        if not len(turns.start):
            raise ValueError("the games have no move at which there was a pair to take")
        self._likelihood, self._turns = MoveLikelihood(turns), len(turns.start)
        self._spreads = np.maximum(_trait_spreads(turns), 0.1)
        self._centre = np.concatenate([np.zeros(len(self._spreads)), logit(_USUAL_CHANCES)])
        self._widths = np.array(
            [_WEIGHT_PRIOR] * len(self._spreads) + [_ODDS_PRIOR] * len(_USUAL_CHANCES)
        )

    def best(self, start: _Habits | None = None) -> _Habits:
        """Take on traits one by one, for as long as one explains clearly more of the moves."""
        best = self._climbed(start or _Habits(self._centre, ()))
        while True:
            pull = np.abs(self._loss(best.parameters)[1][: len(self._spreads)]) / self._spreads
            others = [trait for trait in np.argsort(-pull).tolist() if trait not in best.traits]
            tried = [
                self._climbed(best._replace(traits=(*best.traits, t))) for t in others[:_TRIED]
            ]
            better = min(tried, key=lambda habits: habits.loss, default=best)
            if better.loss > best.loss - _CLEAR_GAIN:
                return self._without_needless(best)
            best = better

    def _without_needless(self, best: _Habits) -> _Habits:
        """A trait that was taken on early may only have stood in for a later one."""
        for trait in best.traits[:-1]:
            parameters = best.parameters.copy()
            parameters[trait] = 0
            rest = tuple(other for other in best.traits if other != trait)
            if (without := self._climbed(_Habits(parameters, rest))).loss < best.loss + _CLEAR_GAIN:
                best = without
        return best

    def _climbed(self, start: _Habits) -> _Habits:
        from scipy.optimize import minimize

        weights, parameters = len(self._spreads), start.parameters.copy()
        free = [*start.traits, *range(weights, len(parameters))]
        scales = np.concatenate([1 / self._spreads, np.full(len(_USUAL_CHANCES), 4)])[free]

        def loss(scaled: Floats) -> tuple[float, Floats]:
            parameters[free] = scaled * scales
            value, slopes = self._loss(parameters)
            return value / self._turns, slopes[free] * scales / self._turns

        bounds = (
            np.array([(-MOST_WEIGHT, MOST_WEIGHT)] * weights + _LOG_ODDS)[free] / scales[:, None]
        )
        options = {"maxiter": 40, "ftol": 0.01 / self._turns}
        found = minimize(
            loss,
            parameters[free] / scales,
            jac=True,
            method="L-BFGS-B",
            bounds=bounds,
            options=options,
        )
        parameters[free] = found.x * scales
        return _Habits(parameters, start.traits, found.fun * self._turns)

    def _loss(self, parameters: Floats) -> tuple[float, Floats]:
        total, slopes = self._likelihood.log_and_slopes(parameters)
        surprise = (parameters - self._centre) / self._widths
        return surprise @ surprise / 2 - total, surprise / self._widths - slopes


def _guesses(turns: "Turns", parameters: Floats) -> tuple[float, float]:
    """Return how often the pair taken was the likeliest, and how often a blind guess would be."""
    from scipy.special import log_expit

    traits = turns.traits.shape[1]
    worth = turns.traits @ parameters[:traits] + log_expit(-parameters[traits:])[turns.connection]
    is_best = worth == np.maximum.reduceat(worth, turns.start)[turns.turn_of_option]
    hits = is_best[turns.taken] / np.add.reduceat(is_best, turns.start, dtype=float)
    pairs, is_pair = np.diff(turns.start, append=len(worth)), ~turns.is_add
    return fmean(hits[is_pair].tolist() or [0]), fmean((1 / pairs[is_pair]).tolist() or [0])


def _as_player(parameters: Floats, turns: "Turns") -> tuple[Player, dict[str, float]]:
    from scipy.special import expit

    from .habits import WEIGHTS
    from .move_likelihood import CHANCES

    weights, spreads = parameters[: len(WEIGHTS)], _trait_spreads(turns)
    strengths = dict(zip(WEIGHTS, (weights * spreads).tolist(), strict=True))
    strengths = {name: strength for name, strength in strengths.items() if strength}
    habits: dict[str, Any] = {
        name: round(float(w), 2)
        for name, w in zip(WEIGHTS, weights, strict=True)
        if name in strengths
    }
    chances = np.round(expit(parameters[len(WEIGHTS) :]), 4).tolist()
    return Player(**habits, **dict(zip(CHANCES, chances, strict=True))), strengths
