"""The gate for deals: a clearing line, and the targets of the deal's level."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from noguess_core.statistics.estimate import Estimate
from noguess_core.statistics.numerics import FALSE_ALARMS, Z_95

from ..game.plain_game import Game
from ..game.position import Position
from ..game.rules import require
from ..players.audience import FittedPlayer
from ..players.player import PLAYERS, Player
from ..players.scoring import GRADER
from ..players.simulating import DEFAULT_PLAYS, MAX_PLAYS
from ..search.solving import DEFAULT_BUDGET, Solution, solve
from .dealing import is_band
from .steering import Aim, Band

DEALS_ALLOWED_FOR = 1000
"""Up to so many deals, the standard is the same, so a result doesn't depend on its neighbours."""
_LOOKS, _MORE_PLAYS = 3, 4  # a doubtful deal is played four times as often, twice over
_FIGURES = 2


@dataclass(frozen=True)
class Target:
    """What a level asks of its deals. `difficulty` and `win_rate` are `player`'s."""

    difficulty: Band | None = None
    win_rate: Band | None = None
    squares: int | None = None
    opening_pairs: Band | None = None
    adds: int | None = None
    player: Player | FittedPlayer = PLAYERS[GRADER]

    def __post_init__(self) -> None:
        for name in ("difficulty", "win_rate", "opening_pairs"):
            is_band(name, getattr(self, name))


@dataclass(frozen=True)
class Check:
    line: Solution
    misses: tuple[str, ...] = ()
    """A sentence for each target that the deal is shown to miss."""
    figures: dict[str, Estimate] = field(default_factory=dict)
    """`difficulty` and `win_rate`, where they have a target."""
    plays: int = 0
    """The most that either took."""

    @property
    def ok(self) -> bool:
        return self.line.found and not self.misses

    @property
    def reason(self) -> str | None:
        return "; ".join([*(() if self.line.found else [self.line.reason]), *self.misses]) or None


def check(
    position: Position,
    target: Target | None = None,
    *,
    deals: int = 1,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    budget: int = DEFAULT_BUDGET,
) -> Check:
    """A simulated figure misses only if chance can't account for it, in any of so many `deals`."""
    line, target = solve(position, budget=budget, seed=seed), target or Target()
    require.instance("target", target, Target)
    comparisons = max(require.count("deals", deals, 1), DEALS_ALLOWED_FOR) * _FIGURES * _LOOKS
    errors_allowed = -NormalDist().inv_cdf(FALSE_ALARMS / 2 / comparisons)
    first_plays = max(require.count("plays", plays, 1, MAX_PLAYS), DEFAULT_PLAYS)
    figures, misses, most_plays = {}, [], 0
    for name in ("difficulty", "win_rate") if line.found else ():
        if band := getattr(target, name):
            aim = Aim(name, target.player, band)
            figures[name], played, is_off = _settled(
                aim, position, first_plays, seed, errors_allowed
            )
            most_plays = max(most_plays, played)
            misses += [_miss_text(aim, figures[name].value, played)] * is_off
            if isinstance(target.player, FittedPlayer):
                with_fit = figures[name].widened(target.player.margin(name, position))
                figures[name] = with_fit.as_chance() if name == "win_rate" else with_fit.within(0)
    return Check(line, (*_exact_misses(position, target), *misses), figures, most_plays)


def _exact_misses(position: Position, target: Target) -> Iterator[str]:
    if target.squares not in (None, position.live):
        yield f"it has {position.live} numbers, where its level asks for {target.squares}"
    if target.adds is not None and position.add_limit not in (None, target.adds):
        yield f"its adds are {position.adds_left}, where its level asks for {target.adds}"
    if target.opening_pairs:
        pairs, (low, high) = len(Game(position).pairs()), target.opening_pairs
        if not low <= pairs <= high:
            yield f"its opening pairs are {pairs}, where its level asks for {low:g} to {high:g}"


def _settled(
    aim: Aim, position: Position, plays: int, seed: int, errors_allowed: float
) -> tuple[Estimate, int, bool]:
    """The figure, the plays that it took, and whether it is clearly off."""
    (low, high), is_rate = aim.band, aim.figure == "win_rate"
    for look in range(_LOOKS):
        count = min(plays * _MORE_PLAYS**look, MAX_PLAYS)
        figure = aim.measured(position, count, seed)
        error = (figure.high - figure.low) / 2 / Z_95
        nearest = min(max(figure.value, low), high)
        if is_rate and isinstance(aim.player, Player):  # near 0 or 1, the plays understate it
            error = max(error, sqrt(nearest * (1 - nearest) / count))
        if abs(figure.value - nearest) > errors_allowed * error:
            return figure, count, True
        if low + error * (low > 0) <= figure.value <= high - error * (high < 1 or not is_rate):
            break
    return figure, count, False


def _miss_text(aim: Aim, value: float, plays: int) -> str:
    low, high = aim.band
    if aim.figure == "win_rate":
        figure, band = f"win rate is {value:.1%}", f"{low * 100:.3g}% to {high * 100:.3g}%"
    else:
        figure, band = f"difficulty is {value:.1f}", f"{low:.3g} to {high:.3g}"
        band = band if high < 1000 else f"{low:.3g} or more"
    basis = "in" if isinstance(aim.player, Player) else "as predicted from"
    return f"its {figure} {basis} {plays:,} simulated plays, where its level asks for {band}"
