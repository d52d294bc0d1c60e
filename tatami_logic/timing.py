"""How long a board takes. The model is an assumption until it is fitted to a game's plays."""

from dataclasses import dataclass
from functools import reduce
from math import exp, hypot, log
from operator import add, mul
from statistics import NormalDist
from typing import NamedTuple

from .arguments import is_integer, is_number, wrong_type
from .grading import Grade

MOST_SECONDS, MOST_SPREAD = 1_000_000, 20
_NORMAL = NormalDist()
_Z_95 = _NORMAL.inv_cdf(0.975)


class Work(NamedTuple):
    """The part of a grade that is worth keeping for a million boards."""

    difficulty: int
    swept: tuple[int, int, int]
    taps: int
    blanks: int

    @staticmethod
    def of(grade: Grade) -> "Work":
        return Work(grade.difficulty, grade.swept, grade.taps, grade.blanks)


@dataclass(frozen=True)
class Estimate:
    """A log-normal solving time that is never less than the time that tapping takes."""

    seconds: float
    """The median."""
    tapping: float
    spread: float

    @property
    def interval(self) -> tuple[float, float]:
        """Where 95% of plays fall."""
        factor = exp(_Z_95 * self.spread)
        return max(self.seconds / factor, self.tapping), self.seconds * factor

    def finish_chance(self, clock: float) -> float:
        if not (is_number(clock) and clock >= 0):
            raise ValueError(f"clock must be a number of seconds, not {clock!r}")
        if clock < self.tapping or (self.seconds and not clock / self.seconds):
            return 0.0
        return _NORMAL.cdf(log(clock / self.seconds) / self.spread) if self.seconds else 1.0


@dataclass(frozen=True)
class TimeModel:
    """A player's costs, in seconds."""

    fixed: float
    sweep: tuple[float, float, float]
    """For each square swept in a round of tier 1, 2 and 3."""
    tap: float
    spread: float = 0.5
    """The standard deviation of the logarithm of a play's time."""
    empty_square: float = 0
    """For each square that is empty at the start."""
    skill_spread: float = 0
    """The standard deviation of the logarithm of a player's lasting pace."""
    fitted_to: int = 0
    """How many plays; 0 for an assumed model."""

    def __post_init__(self) -> None:
        if not hasattr(self.sweep, "__len__") or len(self.sweep) != 3:
            raise ValueError(f"sweep must be a cost for each of the 3 tiers, not {self.sweep!r}")
        for name in ("fixed", "sweep", "tap", "empty_square"):
            costs = self.sweep if name == "sweep" else [getattr(self, name)]
            if not all(is_number(cost) and 0 <= cost <= MOST_SECONDS for cost in costs):
                raise ValueError(f"{name} must be from 0 to {MOST_SECONDS:,} seconds")
        if not (is_number(self.spread) and 0 < self.spread <= MOST_SPREAD):
            raise ValueError(f"spread must be above 0 and at most {MOST_SPREAD}, not {self.spread}")
        if not (is_number(self.skill_spread) and 0 <= self.skill_spread <= MOST_SPREAD):
            raise ValueError(f"skill_spread must be 0 to {MOST_SPREAD}, not {self.skill_spread}")
        if not (is_integer(self.fitted_to) and self.fitted_to >= 0):
            raise ValueError(f"fitted_to must be a number of plays, not {self.fitted_to!r}")

    @property
    def basis(self) -> str:
        return "fitted" if self.fitted_to else "assumed"

    @property
    def whole_spread(self) -> float:
        """For a play by anyone at all."""
        return hypot(self.spread, self.skill_spread)

    def estimate(self, grade: Grade | Work) -> Estimate:
        """For a player drawn at random, not only one of those who get to the board's level."""
        if not hasattr(grade, "swept"):
            raise wrong_type("grade", "a Grade, which only a logic board has", grade)
        # Not `sum`, whose rounding changed in Python 3.12.
        sweeping = reduce(add, map(mul, self.sweep, grade.swept))
        tapping = self.tap * grade.taps
        seconds = self.fixed + self.empty_square * grade.blanks + sweeping + tapping
        return Estimate(seconds, tapping, self.whole_spread)


# Chosen so that the median generated 8×8 takes `regular` 180 s and `expert` 60 s, the clocks of
# levels 5 and 29. That they then fit those clocks is no finding.
PLAYERS = {
    "novice": TimeModel(10, (0.12, 0.36, 1.08), 0.6, empty_square=3),
    "regular": TimeModel(5, (0.07, 0.21, 0.63), 0.4, empty_square=1.8),
    "expert": TimeModel(2, (0.016, 0.048, 0.144), 0.2, empty_square=0.58),
}
