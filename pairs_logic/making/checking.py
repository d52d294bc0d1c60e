"""The gate for deals: a clearing line, and the targets of the deal's level."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from math import sqrt
from statistics import NormalDist

from noguess_core.faults import Fault, Judgement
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
from .steering import SIMULATED, Aim, Band, Players, aims_of

DEALS_ALLOWED_FOR = 1000
"""Up to so many deals, the standard is the same, so a result doesn't depend on its neighbours."""
_LOOKS, _MORE_PLAYS = 3, 4  # a doubtful deal is played four times as often, twice over
_FIGURES = 2


@dataclass(frozen=True)
class Target:
    """What a level asks of its deals. The simulated figures are `player`'s.

    That may be a mapping of names to several players, for each of whom the bands must hold.
    """

    difficulty: Band | None = None
    win_rate: Band | None = None
    squares: int | None = None
    opening_pairs: Band | None = None
    adds: int | None = None
    player: Players = PLAYERS[GRADER]
    adds_used: Band | None = None

    def __post_init__(self) -> None:
        for name in (*SIMULATED, "opening_pairs"):
            is_band(name, getattr(self, name))


class FaultKind(StrEnum):
    """What is wrong with a deal."""

    UNCLEARABLE = "unclearable"
    UNKNOWN = "unknown"
    NO_LEVEL = "no-level"
    TOO_MANY_ADDS = "too-many-adds"
    OFF_ADDS = "off-adds"
    OFF_SQUARES = "off-squares"
    OFF_OPENING_PAIRS = "off-opening-pairs"
    OFF_DIFFICULTY = "off-difficulty"
    OFF_WIN_RATE = "off-win-rate"
    OFF_ADDS_USED = "off-adds-used"

    @property
    def is_simulated(self) -> bool:
        """Whether the fault rests on simulated plays, and so isn't proved."""
        return self in (FaultKind.OFF_DIFFICULTY, FaultKind.OFF_WIN_RATE, FaultKind.OFF_ADDS_USED)


DealFault = Fault[FaultKind]
_NO_LEVEL = Fault(FaultKind.NO_LEVEL, "it has no level, so it can't be held to the levels' targets")


@dataclass(frozen=True)
class Check(Judgement[FaultKind]):
    """The gate's judgement of one deal: every fault that it has, and the evidence."""

    line: Solution
    faults: tuple[DealFault, ...] = ()
    figures: dict[str, Estimate] = field(default_factory=dict)
    """The simulated figures that have a target. Of several players, they are the first's."""
    plays: int = 0
    """The most that any took."""
    by_player: dict[str, dict[str, Estimate]] = field(default_factory=dict)
    """The figures of each, if the target names its players."""

    @property
    def misses(self) -> tuple[str, ...]:
        """The sentence of each fault, other than having no clearing line."""
        lineless = (FaultKind.UNCLEARABLE, FaultKind.UNKNOWN)
        return tuple(fault.sentence for fault in self.faults if fault.kind not in lineless)


def check(
    position: Position,
    target: Target | None = None,
    *,
    deals: int = 1,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    budget: int = DEFAULT_BUDGET,
    lacks_level: bool = False,
) -> Check:
    """Return every reason why a deal may not ship.

    It needs a clearing line, no more adds than its level or else its rules give, and to meet its
    level's `target`. A simulated figure misses only if chance can't account for that, in any of so
    many `deals`. `lacks_level` says that the game's levels have targets, but the deal has no level.
    """
    line, target = solve(position, budget=budget, seed=seed), target or Target()
    require.instance("target", target, Target)
    aims = aims_of(target.player, {name: getattr(target, name) for name in SIMULATED})
    looks = max(len(aims), _FIGURES) * _LOOKS
    comparisons = max(require.count("deals", deals, 1), DEALS_ALLOWED_FOR) * looks
    errors_allowed = -NormalDist().inv_cdf(FALSE_ALARMS / 2 / comparisons)
    first_plays = max(require.count("plays", plays, 1, MAX_PLAYS), DEFAULT_PLAYS)
    faults: list[DealFault] = []
    if not line.found:
        faults.append(
            Fault(FaultKind.UNCLEARABLE if line.proven else FaultKind.UNKNOWN, line.reason)
        )
    if lacks_level:
        faults.append(_NO_LEVEL)
    faults += _exact_faults(position, target)
    by_player, most_plays = dict[str, dict[str, Estimate]](), 0
    for aim in aims if line.found else ():
        figure, played, is_off = _settled(aim, position, first_plays, seed, errors_allowed)
        most_plays = max(most_plays, played)
        if is_off:
            faults.append(_off_band(aim, figure.value, played))
        if isinstance(aim.player, FittedPlayer):
            figure = figure.widened(aim.player.margin(aim.figure, position))
            figure = figure.as_chance() if aim.figure == "win_rate" else figure.within(0)
        by_player.setdefault(aim.whose, {})[aim.figure] = figure
    figures = next(iter(by_player.values()), {})
    return Check(line, tuple(faults), figures, most_plays, {} if "" in by_player else by_player)


def _exact_faults(position: Position, target: Target) -> Iterator[DealFault]:
    if target.squares not in (None, position.live):
        sentence = f"it has {position.live} numbers, where its level asks for {target.squares}"
        yield Fault(FaultKind.OFF_SQUARES, sentence, position.live, target.squares)
    adds, given = position.add_limit, position.rules.adds if target.adds is None else target.adds
    if adds is not None and adds > given:
        sentence = f"its adds are {adds}, but its level gives only {given}"
        yield Fault(FaultKind.TOO_MANY_ADDS, sentence, adds, given)
    elif target.adds is not None and adds not in (None, target.adds):
        sentence = f"its adds are {adds}, where its level asks for {target.adds}"
        yield Fault(FaultKind.OFF_ADDS, sentence, adds, target.adds)
    if target.opening_pairs:
        pairs, (low, high) = len(Game(position).pairs()), target.opening_pairs
        if not low <= pairs <= high:
            sentence = (
                f"its opening pairs are {pairs}, where its level asks for {low:g} to {high:g}"
            )
            yield Fault(FaultKind.OFF_OPENING_PAIRS, sentence, pairs, (low, high))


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


def _off_band(aim: Aim, value: float, plays: int) -> DealFault:
    low, high = aim.band
    if aim.figure == "win_rate":
        figure, band = f"win rate is {value:.1%}", f"{low * 100:.3g}% to {high * 100:.3g}%"
    elif aim.figure == "adds_used":
        figure, band = f"mean number of adds is {value:.2f}", f"{low:.3g} to {high:.3g}"
    else:
        figure, band = f"difficulty is {value:.1f}", f"{low:.3g} to {high:.3g}"
        band = band if high < 1000 else f"{low:.3g} or more"
    basis = "in" if isinstance(aim.player, Player) else "as predicted from"
    whose = f"for {aim.whose}, " if aim.whose else ""
    sentence = (
        f"{whose}its {figure} {basis} {plays:,} simulated plays, where its level asks for {band}"
    )
    return Fault(FaultKind(f"off-{aim.figure.replace('_', '-')}"), sentence, value, (low, high))
