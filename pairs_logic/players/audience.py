"""How real players do on a deal, learnt from how the simulated ones do on it.

Each figure is a ridge regression on the same figure of each simulated player: logistic for wins,
linear for adds and hints.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from math import exp, fsum, inf, isfinite, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess_core.seeds import seed_from
from noguess_core.statistics.estimate import Estimate
from noguess_core.statistics.numerics import Z_95, Floats, spearman

from ..game.position import Position
from ..game.rules import STANDARD, Rules, require
from .player import Player
from .scoring import ADD_COST, GRADER, HINT_COST, LOSS_COST, Score
from .simulating import Plays, most_adds, simulate

MIN_PLAYS, MIN_DEALS, MIN_OF_EACH_ENDING = 200, 20, 10
FOLDS, GROUPS = 5, 5
FIGURES = {"win_rate": "won", "adds_used": "adds", "hints_used": "hints"}
"""Each with its field in a `LoggedPlay`."""
_RIDGE = 40
"""As if so many more plays had shown that no simulated player matters."""
_ONE_SIDED_95 = 1.645
_NEAR_ENOUGH = 0.03
_NEWTON_STEPS, _MOST_LOG_ODDS = 25, 30


class LoggedPlay(NamedTuple):
    deal: Hashable
    won: bool
    adds: int | None = None
    hints: int | None = None
    player: Hashable = None


@dataclass(frozen=True)
class Formula:
    """`base`, plus each weight times that player's figure. For wins, these are log odds."""

    base: float
    weights: dict[str, float]
    margin: float
    """About 95% of deals should be within this of the prediction."""
    error: float = 0
    error_of_mean: float = 0
    """These two are its `FigureCheck`'s."""

    def __post_init__(self) -> None:
        values = (self.base, self.margin, *self.weights.values())
        if (
            not all(require.is_number(value) and isfinite(value) for value in values)
            or self.margin < 0
        ):
            raise require.refusal("a formula", "of finite numbers, with no negative margin", values)

    def value(self, figure: str, score: Score) -> float:
        terms = (weight * _figure(score, name, figure) for name, weight in self.weights.items())
        return _from_total(figure, fsum([self.base, *terms]))


def _from_total(figure: str, total: float) -> float:
    if figure != "win_rate":
        return max(total, 0)
    return 1 / (1 + exp(-max(total, -_MOST_LOG_ODDS)))


@dataclass(frozen=True)
class Audience:
    fitted_to: int
    """How many plays."""
    win_rate: Formula
    adds_used: Formula | None = None
    hints_used: Formula | None = None
    seen_wins: tuple[float, float] = (0, 1)
    """The regular player's lowest and highest win rates on the deals of the fit."""
    made_with: str = ""
    """A `checksum` of the rules and players behind the fit, if the caller notes one."""
    predicted_wins: tuple[float, float] = (0, 1)
    """The lowest and highest win rates that it predicts for the deals of the fit."""

    def is_extrapolated(self, score: Score) -> bool:
        wins, predicted = score.players[GRADER].win_rate, self.win_rate.value("win_rate", score)
        is_unseen = wins.high < self.seen_wins[0] or wins.low > self.seen_wins[1]
        return is_unseen or not self.has_seen(predicted)

    def has_seen(self, win_rate: float) -> bool:
        """Whether it predicts about so many wins for any deal of the fit."""
        lowest, highest = self.predicted_wins
        return lowest - _NEAR_ENOUGH <= win_rate <= highest + _NEAR_ENOUGH

    @property
    def formulas(self) -> dict[str, Formula]:
        return {name: formula for name in FIGURES if (formula := getattr(self, name))}

    @property
    def players(self) -> list[str]:
        """Those that a score must have."""
        return list(
            dict.fromkeys(name for formula in self.formulas.values() for name in formula.weights)
        )

    def predict(self, *scores: Score) -> dict[str, Estimate]:
        """For one deal, or the mean of several. Their errors may all lean one way."""
        predicted = {}
        for figure, formula in self.formulas.items():
            most = max(_most(score, figure) for score in scores)
            value = min(fsum(formula.value(figure, score) for score in scores) / len(scores), most)
            margin = formula.margin
            predicted[figure] = Estimate(value, value - margin, value + margin).within(0.0, most)
        return predicted


@dataclass(frozen=True)
class FittedPlayer:
    """An audience with the simulated players that it rests on, so that it can be a target's."""

    audience: Audience
    players: Mapping[str, Player]

    @property
    def has_difficulty(self) -> bool:
        return len(self.audience.formulas) == len(FIGURES)

    def measured(self, figure: str, position: Position, plays: int, seed: int) -> Estimate:
        """Predict a figure. Its interval covers the luck of the plays, but not the fit's error."""
        if figure not in self.audience.formulas and not self.has_difficulty:
            raise ValueError("an audience has a difficulty only if its adds and hints were fitted")
        played = {
            name: simulate(position, self.players[name], plays, seed=seed)
            for name in self.audience.players
        }
        by_play = self._by_play("win_rate" if figure == "difficulty" else figure, played, plays)
        if figure == "difficulty":
            adds, hints = (
                self._by_play(name, played, plays) for name in ("adds_used", "hints_used")
            )
            adds -= max(float(adds.mean()) - most_adds(position), 0)
            by_play = ADD_COST * adds + HINT_COST * hints + _loss_cost(position) * (1 - by_play)
        return Estimate.around(float(by_play.mean()), float(by_play.var()) / max(plays - 1, 1))

    def margin(self, figure: str, position: Position) -> float:
        """The fit's own error. Those of a difficulty's three parts may all lean one way."""
        wins, *others = (formula.margin for formula in self.audience.formulas.values())
        if figure != "difficulty":
            return self.audience.formulas[figure].margin
        return _loss_cost(position) * wins + ADD_COST * others[0] + HINT_COST * others[1]

    def _by_play(self, figure: str, played: Mapping[str, Plays], plays: int) -> Floats:
        """Values whose mean is the prediction, and whose spread gives its error, to first order."""
        formula, field = self.audience.formulas[figure], "won" if figure == "win_rate" else figure
        totals = np.full(plays, float(formula.base))
        for name, weight in formula.weights.items():
            totals += weight * played[name][field]
        value = _from_total(figure, float(totals.mean()))
        slope = value * (1 - value) if figure == "win_rate" else 1
        by_play: Floats = value + slope * (totals - totals.mean())
        return by_play


def _loss_cost(position: Position) -> float:
    return LOSS_COST + ADD_COST * max(STANDARD.adds - most_adds(position), 0)


class FigureCheck(NamedTuple):
    """Of deals that were left out of the fit."""

    error: float
    """The root mean square over deals, by plays. The luck of few plays is in it too."""
    error_of_mean: float
    """Likewise for guessing the mean of the other deals."""
    groups: list[tuple[int, float, float]]
    """Plays, predicted and observed, from the deals predicted lowest to the highest."""
    correlation: float = 0
    """Between what was predicted of each deal and what was observed."""


@dataclass(frozen=True)
class Calibration:
    audience: Audience
    deals: int
    checks: dict[str, FigureCheck] = field(default_factory=dict)

    @property
    def tells_deals_apart(self) -> bool:
        """Whether it predicts the wins of deals left out better than chance would, at 95%."""
        wins = self.checks["win_rate"]
        is_correlated = wins.correlation * sqrt(self.deals - 1) > _ONE_SIDED_95
        return is_correlated and wins.error < wins.error_of_mean


def calibrate(plays: Sequence[LoggedPlay], scores: Mapping[Hashable, Score]) -> Calibration:
    """`scores` has the simulated players' results on each deal that the plays name."""
    check_enough(plays)
    formulas, checks = {}, {}
    for figure, name in FIGURES.items():
        if _are_enough(told := [play for play in plays if getattr(play, name) is not None]):
            formulas[figure], checks[figure] = _fitted_formula(figure, told, scores)
    played = [scores[deal] for deal in {play.deal for play in plays}]
    wins = [_figure(score, GRADER, "win_rate") for score in played]
    predicted = [formulas["win_rate"].value("win_rate", score) for score in played]
    audience = Audience(
        len(plays),
        **formulas,
        seen_wins=(min(wins), max(wins)),
        made_with="",
        predicted_wins=(min(predicted), max(predicted)),
    )
    return Calibration(audience, len(played), checks)


def checksum(rules: Rules, players: Iterable[Player]) -> str:
    """Of the settings that aren't the defaults, so that a new setting changes nothing."""
    settings: list[Rules | Player] = [rules, *players]
    changed = [
        (index, field.name, str(value if isinstance(value, str) else float(value)))
        for index, setting in enumerate(settings)
        for field in fields(setting)
        if (value := getattr(setting, field.name)) != field.default
    ]
    return f"{seed_from(changed):x}"[:8]


def check_enough(plays: Sequence[LoggedPlay]) -> None:
    deals, wins = len({play.deal for play in plays}), sum(bool(play.won) for play in plays)
    if not _are_enough(plays):
        raise ValueError(
            f"{len(plays):,} plays of {deals:,} deals are too few; fitting and testing "
            f"on deals left out takes at least {MIN_PLAYS} plays of {MIN_DEALS} deals. If "
            "the log has each game's moves too, 60 games are enough"
        )
    if min(wins, len(plays) - wins) < MIN_OF_EACH_ENDING:
        raise ValueError(
            f"{wins:,} of {len(plays):,} plays were won; a fit takes at least "
            f"{MIN_OF_EACH_ENDING} wins and as many losses"
        )


def _are_enough(plays: Sequence[LoggedPlay]) -> bool:
    return len(plays) >= MIN_PLAYS and len({play.deal for play in plays}) >= MIN_DEALS


def _figure(score: Score, player: str, figure: str) -> float:
    return float(getattr(score.players[player], figure).value)


def _most(score: Score, figure: str) -> float:
    """Real players may have banked more hints than the deal gives, but not more adds."""
    if figure == "adds_used" and score.tallies:
        return max(tally.most_adds for tally in next(iter(score.tallies.values())))
    return 1.0 if figure == "win_rate" else inf


def _fitted_formula(
    figure: str, plays: Sequence[LoggedPlay], scores: Mapping[Hashable, Score]
) -> tuple[Formula, FigureCheck]:
    numbers = {deal: index for index, deal in enumerate(dict.fromkeys(play.deal for play in plays))}
    scored, deal = (
        [scores[number] for number in numbers],
        np.array([numbers[play.deal] for play in plays]),
    )
    names = list(scored[0].players)
    simulated = np.array([[_figure(score, name, figure) for name in names] for score in scored])
    real = np.array([getattr(play, FIGURES[figure]) for play in plays], float)
    counts = np.bincount(deal).astype(float)
    means = np.bincount(deal, real) / counts

    def fitted(chosen: NDArray[np.bool_], margin: float = 0, *errors: float) -> Formula:
        base, *weights = _ridge(
            simulated[chosen], means[chosen], counts[chosen], figure == "win_rate"
        )
        return Formula(base, dict(zip(names, weights, strict=True)), margin, *errors)

    def average(values: Floats, chosen: NDArray[Any]) -> float:
        return float(np.average(values[chosen], weights=counts[chosen]))

    held_out, guessed, fold = (
        np.zeros(len(scored)),
        np.zeros(len(scored)),
        np.arange(len(scored)) % FOLDS,
    )
    for left_out in (fold == held for held in range(FOLDS)):
        formula = fitted(~left_out)
        held_out[left_out] = [
            formula.value(figure, scored[index]) for index in np.flatnonzero(left_out)
        ]
        guessed[left_out] = average(means, ~left_out)
    error, of_mean = (
        sqrt(average((predictions - means) ** 2, fold >= 0)) for predictions in (held_out, guessed)
    )
    groups = [
        (int(counts[group].sum()), average(held_out, group), average(means, group))
        for group in np.array_split(np.argsort(held_out, kind="stable"), GROUPS)
    ]
    margin = _margin(real - held_out[deal], deal, plays, len(names))
    check = FigureCheck(error, of_mean, groups, spearman(held_out, means) or 0)
    return fitted(fold >= 0, margin, error, of_mean), check


def _ridge(simulated: Floats, means: Floats, counts: Floats, is_logistic: bool) -> list[float]:
    """The base, and then the weights."""
    centre, spread = simulated.mean(0), simulated.std(0)
    scale = np.where(spread > 1e-9, 1 / np.maximum(spread, 1e-9), 0)
    table = np.column_stack([np.ones(len(means)), (simulated - centre) * scale])
    penalty = np.diag([1e-6, *[_RIDGE / (4 if is_logistic else 1)] * len(scale)])
    weights = np.zeros(table.shape[1])
    for _ in range(_NEWTON_STEPS if is_logistic else 1):
        fit = 1 / (1 + np.exp(-table @ weights)) if is_logistic else table @ weights
        slopes = counts * fit * (1 - fit) if is_logistic else counts
        pull = table.T @ (counts * (means - fit)) - penalty @ weights
        weights = weights + np.linalg.solve(table.T * slopes @ table + penalty, pull)
    unscaled = weights[1:] * scale
    return [float(weights[0] - unscaled @ centre), *unscaled.tolist()]


def _margin(
    errors: Floats, deal: NDArray[np.intp], plays: Sequence[LoggedPlay], terms: int
) -> float:
    """What plays of one deal share of their error, and the doubt from few plays and players."""
    counts = np.bincount(deal)
    products = fsum(np.bincount(deal, errors) ** 2) - fsum(errors**2)
    shared = max(products, 0) / max(int((counts * (counts - 1)).sum()), 1)
    by_player: defaultdict[Hashable, float] = defaultdict(float)
    for index, (play, error) in enumerate(zip(plays, errors.tolist(), strict=True)):
        by_player[(index,) if play.player is None else play.player] += error
    doubt = fsum(weight**2 for weight in by_player.values()) + terms * fsum(errors**2)
    return Z_95 * sqrt(shared + doubt / len(errors) ** 2)
