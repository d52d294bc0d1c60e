"""Steer a deal towards its targets by changing one digit at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import hypot, inf, sqrt
from random import Random
from typing import NamedTuple

from noguess_core.statistics.estimate import Estimate
from noguess_core.statistics.numerics import Z_95

from ..game.plain_game import Game
from ..game.position import Position
from ..players.audience import FittedPlayer
from ..players.player import Player
from ..players.scoring import figure_of
from ..players.simulating import DEFAULT_PLAYS, simulate

Band = tuple[float, float]
Players = Player | FittedPlayer | Mapping[str, Player | FittedPlayer]
"""One player, or several by name."""
SIMULATED = ("difficulty", "win_rate", "adds_used")

_ROUGH_PLAYS, _SETTLING_PLAYS = 100, 300
_ROUNDS = (12, 28, 60, 200, 500, 700)
"""The plays that a change gets in turn, for as long as all its plays so far look promising."""
_POINTS = {"win_rate": -100, "difficulty": 1, "adds_used": 25}
"""What makes a miss of each figure about as large, and positive if the deal is too hard."""
_FAR = 10  # points
_SQUARES_PER_PAIR_AT_HARDEST = 7  # with still fewer pairs, too few changes are left to climb by
_STEPS_TO_DOUBT = 200  # a figure that nothing beats for so long may have been lucky
_STANDARD_ERRORS_INSIDE = 2.5
_WINDOW = 3.5  # the points in the middle of a narrow band that are left to hit
_NOISE = 32  # over the root of the plays: the points of a miss that may be mere luck
_WORK = 100_000_000
"""For gaining one point, in plays times the square of the size: 50,000 standard plays."""
_LEAST_SIZE, _MOST_COUNTS = 45, 4_000_000


class Aim(NamedTuple):
    """A band for one figure of one player's `Performance`."""

    figure: str
    player: Player | FittedPlayer
    band: Band
    whose: str = ""
    """The player's name, where several players have aims."""

    def measured(self, position: Position, plays: int, seed: int) -> Estimate:
        if isinstance(self.player, FittedPlayer):
            return self.player.measured(self.figure, position, plays, seed)
        return figure_of(self.figure, simulate(position, self.player, plays, seed=seed))

    def miss(self, figure: Estimate, plays: int) -> float:
        """Points from being so well inside that another seed will agree; below 0 if too easy."""
        low, high = self.band
        error = (figure.high - figure.low) / 2 / Z_95 * sqrt(plays / DEFAULT_PLAYS)
        is_rate = self.figure == "win_rate"
        points = _POINTS[self.figure]
        leeway = max((high - low) / 2 - _WINDOW / 2 / abs(points), 0)
        margin = min(_STANDARD_ERRORS_INSIDE * error, leeway)
        low, high = low + margin * (low > 0), high - margin * (high < 1 or not is_rate)
        return (figure.value - min(max(figure.value, low), high)) * points


def aims_of(players: Players, bands: Mapping[str, Band | None]) -> list[Aim]:
    """Return an aim for each player and each figure that has a band."""
    named = players if isinstance(players, Mapping) else {"": players}
    return [
        Aim(figure, player, band, name)
        for name, player in named.items()
        for figure, band in bands.items()
        if band
    ]


class _OutOfWork(Exception):
    pass


@dataclass
class Steering:
    """`position` is always the nearest so far, and `figures` what it last measured."""

    position: Position
    opening_pairs: Band
    aims: Sequence[Aim]
    random: Random
    figures: Sequence[float] = ()
    _work: float = _WORK

    def to_opening_pairs(self, band: Band) -> bool:
        miss = _outside(_pairs(self.position), band)
        for _ in range(_MOST_COUNTS // max(len(self.position.cells), 1000) if miss else 0):
            if (new_miss := _outside(_pairs(changed := self._changed()), band)) <= miss:
                self.position, miss = changed, new_miss
            if not miss:
                break
        return not miss

    def to_aims(self, accepts: Callable[[Position], bool]) -> bool:
        try:
            self._climb(self._roughly(), accepts)
        except _OutOfWork:
            return False
        return True

    def _roughly(self) -> Band:
        """Fewer opening pairs mostly make a deal harder. Returns how many it should keep to."""
        (low, high), size = self.opening_pairs, len(self.position.cells)
        fewest, most = max(low, size // _SQUARES_PER_PAIR_AT_HARDEST), min(high, size)
        miss = first_miss = self._settled_miss(_ROUGH_PLAYS)
        while miss * first_miss > 0 and abs(miss) > _FAR:
            pairs = _pairs(self.position)
            if miss < 0 and pairs > fewest:
                band = (low, high := max(pairs * 2 // 3, fewest))
            elif miss > 0 and pairs < most:
                band = (min(pairs * 5 // 4 + 1, most), high)
            else:
                break
            if not self.to_opening_pairs(band):
                return self.opening_pairs
            miss = self._settled_miss(_ROUGH_PLAYS)
        return (low, high) if miss < 0 else self.opening_pairs

    def _climb(self, pairs: Band, accepts: Callable[[Position], bool]) -> None:
        """Keep each change that is nearer to the aims, until one is well inside them."""
        miss = least = inf
        for step in count():
            self._spend(1)
            changed = self._changed() if step else self.position
            if step and _outside(_pairs(changed), pairs):
                continue
            if step % _STEPS_TO_DOUBT == _STEPS_TO_DOUBT - 1:
                miss = self._settled_miss(_SETTLING_PLAYS)
            if (tried := self._tried(changed, abs(miss))) is None:
                continue
            self.position, (miss, self.figures) = changed, tried
            if not miss and accepts(changed):
                return
            if abs(miss) < abs(least) - 1:
                least, self._work = miss, _WORK

    def _tried(self, position: Position, to_beat: float) -> tuple[float, list[float]] | None:
        """Return a deal's miss and figures, or None once it looks no nearer than `to_beat`."""
        played, figures = 0, [Estimate(0, 0, 0)] * len(self.aims)
        for plays in _ROUNDS:
            more = self._measured(position, plays)
            figures = [_pooled(*both, played, plays) for both in zip(figures, more, strict=True)]
            played += plays
            miss, luck = self._miss(figures, played), _NOISE / sqrt(played)
            if abs(miss) >= max(to_beat, luck):
                return None
            if abs(miss) >= luck and (
                played >= _SETTLING_PLAYS or abs(miss) + 4 * luck < to_beat < inf
            ):
                break
        return miss, [figure.value for figure in figures]

    def _settled_miss(self, plays: int) -> float:
        figures = self._measured(self.position, plays)
        self.figures = [figure.value for figure in figures]
        return self._miss(figures, plays)

    def _measured(self, position: Position, plays: int) -> list[Estimate]:
        self._spend(plays * len(self.aims))
        seed = int(self.random.random() * 2**53)
        return [aim.measured(position, plays, seed) for aim in self.aims]

    def _miss(self, figures: Sequence[Estimate], plays: int) -> float:
        misses = (aim.miss(figure, plays) for aim, figure in zip(self.aims, figures, strict=True))
        return max(misses, key=abs, default=0)

    def _spend(self, plays: int) -> None:
        if self._work < 0:
            raise _OutOfWork
        self._work -= plays * max(len(self.position.cells), _LEAST_SIZE) ** 2

    def _changed(self) -> Position:
        """Only `random()` is used, as it alone gives the same on every Python."""
        cells, draw = bytearray(self.position.cells), self.random.random
        index = int(draw() * len(cells))
        others = [digit for digit in range(1, 10) if digit not in (cells[index], 10 - cells[index])]
        cells[index] = others[int(draw() * len(others))]
        return replace(self.position, cells=bytes(cells))


def _pooled(one: Estimate, other: Estimate, plays: int, other_plays: int) -> Estimate:
    """Return the estimate from two independent sets of so many plays."""
    share = other_plays / (plays + other_plays)
    value = (1 - share) * one.value + share * other.value
    margin = hypot((1 - share) * (one.high - one.low), share * (other.high - other.low)) / 2
    return Estimate(value, value - margin, value + margin)


def _pairs(position: Position) -> int:
    return len(Game(position).pairs())


def _outside(value: float, band: Band) -> float:
    return max(band[0] - value, value - band[1], 0)
