"""Steer a deal towards its targets by changing one digit at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import sqrt
from random import Random
from typing import NamedTuple

from noguess_core.statistics.estimate import Estimate
from noguess_core.statistics.numerics import Z_95

from ..game.plain_game import Game
from ..game.position import Position
from ..players.audience import FittedPlayer
from ..players.player import Player
from ..players.scoring import Performance
from ..players.simulating import DEFAULT_PLAYS, simulate

Band = tuple[float, float]

_ROUGH_PLAYS, _SCREENING_PLAYS, _CONFIRMING_PLAYS = 150, (40, 160, 600), 2500
_FAR = 10  # points
_SQUARES_PER_PAIR_AT_HARDEST = 7  # with still fewer pairs, too few changes are left to climb by
_STEPS_TO_DOUBT = 200  # a figure that nothing beats for so long may have been lucky
_STANDARD_ERRORS_INSIDE = 2.5
_NOISE = 32  # over the root of the plays: the points of a miss that may be mere luck
_WORK = 100_000_000
"""For gaining one point, in plays times the square of the size: 50,000 standard plays."""
_LEAST_SIZE, _MOST_COUNTS = 45, 4_000_000


class Aim(NamedTuple):
    """A band for one figure of one player's `Performance`."""

    figure: str
    player: Player | FittedPlayer
    band: Band

    def measured(self, position: Position, plays: int, seed: int) -> Estimate:
        if isinstance(self.player, FittedPlayer):
            return self.player.measured(self.figure, position, plays, seed)
        performance = Performance.of(simulate(position, self.player, plays, seed=seed))
        figure: Estimate = getattr(performance, self.figure)
        return figure

    def miss(self, figure: Estimate, plays: int) -> float:
        """Points from being so well inside that another seed will agree; below 0 if too easy."""
        low, high = self.band
        error = (figure.high - figure.low) / 2 / Z_95 * sqrt(plays / DEFAULT_PLAYS)
        is_rate = self.figure == "win_rate"
        leeway = max((high - low) / 2 - (0.01 if is_rate else 1), 0)  # leaves two points to hit
        margin = min(_STANDARD_ERRORS_INSIDE * error, leeway)
        low, high = low + margin * (low > 0), high - margin * (high < 1 or not is_rate)
        return (figure.value - min(max(figure.value, low), high)) * (-100 if is_rate else 1)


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
        """A change must look better in ever more plays, so one that was only lucky seldom stays."""
        miss = least = self._settled_miss(_SCREENING_PLAYS[-1])
        is_new = True
        for step in count(1):
            if is_new and abs(miss) < _NOISE / sqrt(_SCREENING_PLAYS[-1]):
                miss = self._settled_miss(_CONFIRMING_PLAYS)
                if not miss and accepts(self.position):
                    return
            elif step % _STEPS_TO_DOUBT == 0:
                miss = self._settled_miss(_SCREENING_PLAYS[-1])
            is_new = False
            self._spend(1)
            if _outside(_pairs(changed := self._changed()), pairs):
                continue
            for plays in _SCREENING_PLAYS:
                new_miss, figures = self._miss(changed, plays)
                if abs(new_miss) >= max(abs(miss), _NOISE / sqrt(plays)):
                    break
            else:
                self.position, self.figures, miss, is_new = changed, figures, new_miss, True
            if abs(miss) < abs(least) - 1:
                least, self._work = miss, _WORK

    def _settled_miss(self, plays: int) -> float:
        miss, self.figures = self._miss(self.position, plays)
        return miss

    def _miss(self, position: Position, plays: int) -> tuple[float, list[float]]:
        self._spend(plays * len(self.aims))
        seed = int(self.random.random() * 2**53)
        figures = [aim.measured(position, plays, seed) for aim in self.aims]
        misses = (aim.miss(figure, plays) for aim, figure in zip(self.aims, figures, strict=True))
        return max(misses, key=abs, default=0), [figure.value for figure in figures]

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


def _pairs(position: Position) -> int:
    return len(Game(position).pairs())


def _outside(value: float, band: Band) -> float:
    return max(band[0] - value, value - band[1], 0)
